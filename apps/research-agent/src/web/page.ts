import { compile } from "html-to-text";
import type { Hit } from "../reader.ts";
import { type Fetching, fetchText } from "./fetch.ts";

const SKIPPED = ["img", "nav", "footer", "aside", "select", "svg", "noscript", "hr", "template"];

/** The words of some HTML, with a line for each block and nothing added. */
export const textOfHtml: (html: string) => string = compile({
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    { selector: "a", format: "inline" },
    ...["h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "tr"].map((selector) => ({
      selector,
      format: "block",
    })),
    ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
    ...SKIPPED.map((selector) => ({ selector, format: "skip" })),
  ],
});

export async function readPage(url: string, fetching: Fetching): Promise<Hit> {
  const { text, headers } = await fetchText(url, fetching);
  const type = headers.get("content-type") ?? "text/html";
  if (!/html|^text\//.test(type)) throw new Error(`${new URL(url).host} answered with ${type}, which is not a page.`);
  if (!type.includes("html")) return { url, title: "", text };
  const [, title = ""] = /<title[^>]{0,200}>([^<]{0,500})/i.exec(text) ?? [];
  const [, date] = /(?:article:published_time"\s+content=|"datePublished":\s?)"([^"]{8,40})"/.exec(text) ?? [];
  return { url, title: textOfHtml(title), text: textOfHtml(text), date };
}
