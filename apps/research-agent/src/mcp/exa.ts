import type { Angle } from "@ideasmith/protocol";
import { isSearch } from "@ideasmith/rubrics";
import { z } from "zod";
import { jsonIn, RESULTS, unsupported } from "../reader.ts";
import type { Vendor } from "./vendor.ts";

const TOOL = "web_search_advanced_exa";
const CATEGORIES: Partial<Record<Angle, string>> = {
  news: "news",
  papers: "publication",
  companies: "company",
};

const Text = z.string().nullish();
const Results = z.object({
  results: z.array(z.object({ url: Text, title: Text, publishedDate: Text, text: Text })).default([]),
  error: z.undefined().optional(),
});

export const exa: Vendor = {
  tools: [TOOL],
  offers: ["web", "news", "papers", "code", "companies"],
  // Without a key it allows about two calls a second, and fifty a day.
  limits: { budget: 24, perSecond: 2 },
  async read(lookup, { call }) {
    if (!isSearch(lookup)) throw unsupported(lookup);
    const { want, question: query, since } = lookup;
    const args = {
      query,
      numResults: RESULTS,
      textMaxCharacters: 6_000,
      category: CATEGORIES[want],
      includeDomains: want === "code" ? ["github.com"] : undefined,
      startPublishedDate: since ?? undefined,
    };
    const result = await call(TOOL, args);
    if (result.startsWith("No search results found")) return [];
    const parsed = Results.safeParse(jsonIn(result));
    if (!parsed.success) throw new Error(result);
    return parsed.data.results.map(({ url, title, text, publishedDate }) => ({
      url: url ?? "",
      title: title ?? "",
      text: text ?? "",
      date: publishedDate,
    }));
  },
};
