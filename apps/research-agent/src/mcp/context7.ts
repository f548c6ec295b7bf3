import { type Hit, RESULTS, unsupported } from "../reader.ts";
import type { Vendor } from "./vendor.ts";

/** One library's documentation is one voice. A snippet that claims another owner's address is left out. */
function snippetsIn(result: string): Hit[] {
  const snippets = result.split(/\n-{8,}\n/).flatMap((snippet): Hit[] => {
    const [line, url] = /^Source: (https?:\/\/\S+)$/m.exec(snippet) ?? [];
    if (!line || !url || !URL.canParse(url)) return [];
    const [, title = ""] = /^#+ (.*)$/m.exec(snippet) ?? [];
    return [
      {
        url,
        title,
        text: snippet
          .replace(line, "")
          .replace(/^#+ .*$/m, "")
          .replace(/```[\s\S]*?```/g, ""),
      },
    ];
  });
  const ownerOf = ({ url }: Hit): string =>
    url
      .split("/")
      .slice(2, url.includes("//github.com/") ? 4 : 3)
      .join("/");
  const [first] = snippets;
  return snippets.filter((snippet) => first && ownerOf(snippet) === ownerOf(first)).slice(0, RESULTS);
}

export const context7: Vendor = {
  tools: ["resolve-library-id", "query-docs"],
  offers: ["docs"],
  async read(lookup, { call }) {
    if (lookup.want !== "docs") throw unsupported(lookup);
    const query = lookup.question;
    const libraries = await call("resolve-library-id", { query, libraryName: lookup.library });
    if (libraries.includes("No documentation libraries found")) return [];
    const [, libraryId] = /^- Context7-compatible library ID: (\S+)$/m.exec(libraries) ?? [];
    if (!libraryId) throw new Error(libraries);
    const docs = await call("query-docs", { libraryId, query });
    if (docs.startsWith("Documentation not found")) return [];
    if (!/^Source: /m.test(docs)) throw new Error(docs);
    return snippetsIn(docs);
  },
};
