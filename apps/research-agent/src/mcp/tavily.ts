import { isSearch } from "@ideasmith/rubrics";
import { type CallTool, type Hit, RESULTS, unsupported } from "../reader.ts";
import type { Server, Vendor } from "./vendor.ts";

const HEADER = /\n\nTitle: (.*)\n(?:ID: .*\n)?URL: (.*)\nContent: /g;
const WORTH_READING = /change-?log|releases?|whats-?new|updates|pricing|plans/i;
const PAGES_OF_A_SITE = 2;

/** The keyless limit and other refusals come as normal results, and are told by what they lack. */
function entriesIn(result: string): Hit[] {
  if (!/^(Answer: [\s\S]*?\n)?Detailed Results:/.test(result)) throw new Error(result);
  const headers = Array.from(result.matchAll(HEADER));
  return headers.map((header, index) => ({
    title: header[1] === "undefined" ? "" : (header[1] ?? ""),
    url: header[2] ?? "",
    text: result
      .slice(header.index + header[0].length, headers[index + 1]?.index)
      .replace(/^undefined\nRaw Content: /, ""),
  }));
}

/** With one address asked for, only the first header can be the server's. Tavily leaves out a page that it cannot read. */
async function extract(url: string, call: CallTool): Promise<Hit[]> {
  return entriesIn(await call("tavily_extract", { urls: [url], format: "text" })).slice(0, 1);
}

/**
 * Nothing in the format sets a page's text apart from the next result's header, so a page can pose as two.
 * Only the first result is certain. Each other is read by itself: from its own site, or else through Tavily.
 */
async function search(query: string, since: string | null, { call, readCited }: Server): Promise<Hit[]> {
  const hits = entriesIn(
    await call("tavily_search", { query, max_results: RESULTS, ...(since && { start_date: since }) }),
  );
  const doubtful = hits.length > RESULTS ? [] : hits.slice(1);
  const confirm = async (hit: Hit): Promise<Hit[]> => {
    const own = await readCited(hit.url);
    const pages = own?.text.trim() ? [own] : await extract(hit.url, call).catch(() => [{ ...hit, secondHand: true }]);
    return pages.filter(({ url }) => url === hit.url).map((page) => ({ ...page, title: page.title || hit.title }));
  };
  return [...hits.slice(0, 1), ...(await Promise.all(doubtful.map(confirm))).flat()];
}

async function readSite(site: string, call: CallTool): Promise<Hit[]> {
  const map = await call("tavily_map", { url: site, allow_external: false, limit: 100 });
  if (!map.startsWith("Site Map Results:")) throw new Error(map);
  const host = (url: string): string => (URL.canParse(url) ? new URL(url).host.replace(/^www\./, "") : "");
  const urls = Array.from(map.matchAll(/^\[\d+\] URL: (\S+)$/gm), ([, url = ""]) => url)
    .filter((url) => host(url) === host(site) && WORTH_READING.test(new URL(url).pathname))
    .sort((a, b) => a.length - b.length);
  return (await Promise.all(urls.slice(0, PAGES_OF_A_SITE).map((url) => extract(url, call)))).flat();
}

/** Mapping a site needs a key. */
export const tavily = (hasKey: boolean): Vendor => ({
  tools: ["tavily_search", "tavily_extract", "tavily_map"],
  offers: hasKey ? ["web", "news", "site"] : ["web", "news"],
  readsPages: true,
  read(lookup, server) {
    if (lookup.want === "site") return readSite(lookup.url, server.call);
    if (!isSearch(lookup)) throw unsupported(lookup);
    return search(lookup.question, lookup.since, server);
  },
});
