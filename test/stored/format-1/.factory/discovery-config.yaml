competitors: [{ name: Rival, github: rival/app }]
user_channels:
  surveys: { csv_directory: exports }
