import { isSearch } from "@ideasmith/rubrics";
import { z } from "zod";
import { jsonIn, type Reader, unsupported } from "../reader.ts";
import { fetchText, ownHost } from "./fetch.ts";
import { textOfHtml } from "./page.ts";

const HITS = 8;
const TWO_YEARS = 2 * 365 * 24 * 60 * 60;

const Text = z.string().nullish();
const Answer = z.object({
  hits: z.array(
    z.object({
      objectID: z.coerce.string(),
      author: Text,
      created_at: Text,
      title: Text,
      story_title: Text,
      story_text: Text,
      comment_text: Text,
    }),
  ),
});

/** A hit is what its author wrote on Hacker News, so that is its address, and not the page that a story links to. */
export const hackerNews =
  (api: string): Reader =>
  async (lookup, { signal, turn }) => {
    if (!isSearch(lookup)) throw unsupported(lookup);
    const since = Math.floor(lookup.since ? Date.parse(lookup.since) / 1000 : Date.now() / 1000 - TWO_YEARS);
    const query = new URLSearchParams({
      query: lookup.keywords,
      tags: "(story,comment)",
      hitsPerPage: String(HITS),
      numericFilters: `created_at_i>${since}`,
    });
    await turn("search");
    const { text } = await fetchText(`${api}/search?${query}`, { signal, allowed: ownHost(api) });
    const answer = Answer.safeParse(jsonIn(text));
    if (!answer.success) throw new Error(text);
    return answer.data.hits.map((hit) => ({
      url: `https://news.ycombinator.com/item?id=${encodeURIComponent(hit.objectID)}`,
      title: hit.title ?? hit.story_title ?? "",
      text: `${hit.title ?? ""}\n${textOfHtml(hit.comment_text ?? hit.story_text ?? "")}`,
      date: hit.created_at,
      author: hit.author,
    }));
  };
