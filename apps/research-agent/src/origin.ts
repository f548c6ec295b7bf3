import { getDomain } from "tldts";

const inPath =
  (pattern: RegExp) =>
  ({ pathname }: URL): string | undefined =>
    pattern.exec(pathname)?.[1];
const firstFolder = inPath(/^\/@?([^/]+)/);
const subdomain = ({ hostname }: URL): string | undefined => /^(?!www\.)([^.]+)\.[^.]+\.[^.]+$/.exec(hostname)?.[1];
const notInAddress = (): undefined => undefined;

/** Sites where strangers publish side by side, and where an address names its author. */
const SHARED: Record<string, (url: URL) => string | undefined> = {
  "github.com": firstFolder,
  "gitlab.com": firstFolder,
  "dev.to": firstFolder,
  "x.com": firstFolder,
  "medium.com": (url) => subdomain(url) ?? firstFolder(url),
  "substack.com": subdomain,
  "youtube.com": inPath(/^\/@([^/]+)/),
  "reddit.com": notInAddress,
  "ycombinator.com": notInAddress,
  "producthunt.com": notInAddress,
  "stackoverflow.com": notInAddress,
};

/** Who speaks in a page: its registrable domain or, on a shared platform, its author there. */
export function originOf(address: string, author: string | null | undefined): string {
  const url = new URL(address);
  const site = getDomain(url.hostname, { allowPrivateDomains: true }) ?? url.hostname;
  // A GitHub server of one's own has no known name, but its threads still have authors.
  const isThread = /^\/[^/]+\/[^/]+\/(issues|discussions)\/\d+$/.test(url.pathname);
  const authorIn = Object.hasOwn(SHARED, site) ? SHARED[site] : isThread ? notInAddress : undefined;
  const who = authorIn && (author || authorIn(url));
  return who ? `${site}/${who.toLowerCase()}` : site;
}
