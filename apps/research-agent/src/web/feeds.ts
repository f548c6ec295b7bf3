import { messageOf } from "@ideasmith/protocol";
import { parseFeed } from "feedsmith";
import { type Hit, type Reader, unsupported } from "../reader.ts";
import { type Fetching, fetchText } from "./fetch.ts";
import { readPage, textOfHtml } from "./page.ts";

const NEWEST = 10;

interface Entry {
  link: string | undefined;
  title: string | undefined;
  html: string | undefined;
  date: string | undefined;
}

function entriesIn(text: string): Entry[] {
  const { format, feed } = parseFeed(text);
  switch (format) {
    case "atom":
      return (feed.entries ?? []).map(({ links, title, content, summary, published, updated }) => ({
        link: links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
        title: title?.value,
        html: content?.value ?? summary?.value,
        date: published ?? updated,
      }));
    case "rss":
      return (feed.items ?? []).map(({ link, title, description, content, pubDate }) => ({
        link,
        title,
        html: content?.encoded ?? description,
        date: pubDate,
      }));
    case "rdf":
      return (feed.items ?? []).map(({ link, title, description, dc }) => ({
        link,
        title,
        html: description,
        date: dc?.dates?.[0],
      }));
    case "json":
      return (feed.items ?? []).map((item) => ({
        link: item.url,
        title: item.title,
        html: item.content_html ?? item.content_text,
        date: item.date_published,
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
    .map(({ link = "", title = "", html = "", date }) => ({
      url: URL.canParse(link, url) ? new URL(link, url).href : url,
      title,
      text: `${title}\n${textOfHtml(html)}`,
      date,
    }));
}

export const feedsAndPages =
  (allowed: readonly string[]): Reader =>
  async (lookup, { signal, turn }) => {
    if (lookup.want !== "feed" && lookup.want !== "page") throw unsupported(lookup);
    await turn(lookup.want);
    return lookup.want === "feed"
      ? readFeed(lookup.url, { signal, allowed })
      : [await readPage(lookup.url, { signal, allowed })];
  };
