import { isSearch, sentencesOf } from "@ideasmith/rubrics";
import { type Hit, RESULTS, unsupported } from "../reader.ts";
import type { Server, Vendor } from "./vendor.ts";

type Effort = "low" | "medium" | "high";

const BY_EFFORT = { low: "perplexity_ask", medium: "perplexity_reason", high: "perplexity_research" };
const CITATIONS = "\n\nCitations:\n";
const MARKER = / ?\[(?:[a-z]+:)?(\d+)\]/g;

/**
 * The server puts its list last, so an earlier one was written into the answer.
 * The list also holds uncited hits, which count only where the answer cites none by its number.
 */
export function citedIn(result: string): Hit[] {
  const at = result.lastIndexOf(CITATIONS);
  if (at === -1) return [];
  // A marker after the full stop belongs to the sentence before it.
  const answer = result
    .slice(0, at)
    .replace(/<think>.*?<\/think>/s, "")
    .replace(/([.!?])((?: ?\[(?:[a-z]+:)?\d+\])+)/g, "$2$1");
  const sentences = answer.split("\n").flatMap(sentencesOf);
  const listed = Array.from(result.slice(at).matchAll(/^\[(\d+)\] (\S+)$/gm), ([, number, url = ""]): Hit => {
    const citing = sentences.filter((sentence) =>
      Array.from(sentence.matchAll(MARKER)).some(([, cited]) => cited === number),
    );
    return {
      url,
      title: "",
      text: citing.map((sentence) => sentence.replace(MARKER, "")).join("\n"),
      secondHand: true,
    };
  });
  const cited = listed.filter(({ text }) => text);
  return cited.length > 0 ? cited : listed.map((hit) => ({ ...hit, text: answer }));
}

/** The first line counts the results. If more headers follow, a page has written some, and only the first is certain. */
function resultsIn(result: string): Hit[] {
  if (result.startsWith("No search results found")) return [];
  const [, count] = /^Found (\d+) search results:/.exec(result) ?? [];
  if (count === undefined) throw new Error(result);
  const headers = Array.from(result.matchAll(/^\d+\. \*\*(.*)\*\*\n {3}URL: (.*)$/gm));
  const hits = headers.map((header, index): Hit => {
    const body = result.slice(header.index + header[0].length, headers[index + 1]?.index).trimEnd();
    const dated = /\n {3}Date: (.*)$/.exec(body);
    return { title: header[1] ?? "", url: header[2] ?? "", text: body.slice(0, dated?.index), date: dated?.[1] };
  });
  return hits.length > Number(count) ? hits.slice(0, 1) : hits;
}

/** Its answer is no source, so the pages that it cites are read. One that cannot be stays second-hand. */
async function research(question: string, effort: Effort, { call, takes, readCited }: Server): Promise<Hit[]> {
  const messages = [{ role: "user", content: question }];
  const answer = await (takes(BY_EFFORT.high, "reasoning_effort")
    ? call(BY_EFFORT.high, { messages, reasoning_effort: effort })
    : call(BY_EFFORT[effort], { messages }));
  const leads = citedIn(answer).slice(0, RESULTS);
  return Promise.all(leads.map(async (lead) => (await readCited(lead.url)) ?? lead));
}

export const perplexity = (effort: Effort): Vendor => ({
  tools: [...Object.values(BY_EFFORT), "perplexity_search"],
  offers: ["research", "web", "news"],
  readsPages: true,
  limits: { budget: 24, timeoutSeconds: 330 },
  // The server has a limit of its own, of five minutes.
  variables: (timeoutSeconds) => ({ PERPLEXITY_TIMEOUT_MS: String(Math.ceil(timeoutSeconds * 1000)) }),
  async read(lookup, server) {
    if (!isSearch(lookup)) throw unsupported(lookup);
    if (lookup.want === "research") return research(lookup.question, effort, server);
    const recent = lookup.since &&
      server.takes("perplexity_search", "search_recency_filter") && { search_recency_filter: "month" };
    return resultsIn(
      await server.call("perplexity_search", { query: lookup.question, max_results: RESULTS, ...recent }),
    );
  },
});
