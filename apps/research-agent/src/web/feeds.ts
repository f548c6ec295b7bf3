import { messageOf } from "@ideasmith/protocol";
import { parseFeed } from "feedsmith";
import { type Hit, type Reader, unsupported } from "../reader.ts";
import { type Fetching, fetchText } from "./fetch.ts";
import { readPage, textOfHtml } from "./page.ts";

const NEWEST = 10;

interface Entry {
  /** Each is relative to the one before it, and the last is the entry's own. */
  links: (string | undefined)[];
  title: string | undefined;
  html: string | undefined;
  date: string | undefined;
}

/** An entry's id is often its address. */
const webAddress = (id: string | undefined): string | undefined => (id && /^https?:\/\//.test(id) ? id : undefined);

function addressOf({ links }: Entry, feed: string): string {
  if (!links.at(-1)) return feed;
  return links.reduce<string>(
    (base, link) => (link && URL.canParse(link, base) ? new URL(link, base).href : base),
    feed,
  );
}

function entriesIn(text: string): Entry[] {
  const { format, feed } = parseFeed(text);
  switch (format) {
    case "atom":
      return (feed.entries ?? []).map(({ xml, links, id, title, content, summary, published, updated, dc }) => ({
        links: [
          feed.xml?.base,
          xml?.base,
          links?.find(({ rel = "alternate" }) => rel === "alternate")?.href ?? webAddress(id),
        ],
        title: title?.value,
        html: content?.value ?? summary?.value,
        date: published ?? updated ?? dc?.dates?.[0],
      }));
    case "rss":
      return (feed.items ?? []).map(({ xml, link, guid, title, description, content, pubDate, dc, atom }) => ({
        links: [feed.xml?.base, xml?.base, link ?? (guid?.isPermaLink === false ? undefined : webAddress(guid?.value))],
        title,
        html: content?.encoded ?? description,
        date: pubDate ?? dc?.dates?.[0] ?? atom?.updated,
      }));
    case "rdf":
      return (feed.items ?? []).map(({ xml, link, title, description, content, dc }) => ({
        links: [feed.xml?.base, xml?.base, link],
        title,
        html: content?.encoded ?? description,
        date: dc?.dates?.[0],
      }));
    case "json":
      return (feed.items ?? []).map((item) => ({
        links: [item.url ?? webAddress(item.id)],
        title: item.title,
        html: item.content_html ?? item.content_text,
        date: item.date_published ?? item.date_modified,
      }));
  }
}

export async function readFeed(url: string, fetching: Fetching): Promise<Hit[]> {
  const { text } = await fetchText(url, fetching);
  let entries: Entry[];
  try {
    entries = entriesIn(text);
  } catch (cause) {
    throw new Error(`What ${new URL(url).host} sent is not a feed: ${messageOf(cause)}`);
  }
  const time = ({ date }: Entry): number => Date.parse(date ?? "") || 0;
  return entries
    .sort((a, b) => time(b) - time(a))
    .slice(0, NEWEST)
    .map((entry) => {
      const { title = "", html = "", date } = entry;
      return { url: addressOf(entry, url), title, text: `${title}\n${textOfHtml(html)}`, date };
    });
}

export const feedsAndPages =
  (own: Pick<Fetching, "allowed" | "privateUrls">): Reader =>
  async (lookup, { signal, turn }) => {
    if (lookup.want !== "feed" && lookup.want !== "page") throw unsupported(lookup);
    await turn(lookup.want);
    return lookup.want === "feed"
      ? readFeed(lookup.url, { signal, ...own })
      : [await readPage(lookup.url, { signal, ...own })];
  };
