research:
  allowPrivate: [127.0.0.1]
  readCitedPages: false
  sources: { hackernews: { perSecond: 1000 }, exa: { perSecond: 1000 } }