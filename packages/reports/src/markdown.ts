import { ADDRESS, type DiffPart, oneLine, wordDiff } from "@ideasmith/rubrics";
import { stringify } from "yaml";
import { type Block, hasContent, type Item, inert } from "./blocks.ts";

const AROUND_ADDRESSES = new RegExp(`(${ADDRESS.source})`, ADDRESS.flags);

const escaped = (text: string): string =>
  text
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replace(/[\\`*_[\]|~#]/g, "\\$&")
    .replaceAll("<", "&lt;");

/** An address goes in a code span, as viewers would turn it into a link that nobody has checked. */
function inline(text: string): string {
  return inert(text)
    .replace(/\s+/g, " ")
    .split(AROUND_ADDRESSES)
    .map((part, index) => (index % 2 === 1 ? `\`${part}\`` : escaped(part)))
    .join("");
}

/** For text that may begin a line, where still more characters have a meaning. */
function line(text: string): string {
  return inline(oneLine(text))
    .replace(/^[-+=>:]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

const autolink = (url: string): string => `<${inert(url).replace(/[<>\s]/g, encodeURIComponent)}>`;

const item = ({ label, text, link }: Item): string =>
  [...(label ? [`**${line(label)}:**`] : []), line(text), ...(link ? [autolink(link)] : [])].join(" ");

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}\n${inert(text)}\n${fence}`;
}

const quoted = (text: string): string =>
  inert(text)
    .split(/\n\s*\n/)
    .map((lines) => `> ${lines.trim().split("\n").map(line).join("  \n> ")}`)
    .join("\n>\n");

function marked({ kind, text }: DiffPart): string {
  if (kind === "kept") return inline(text);
  const tag = kind === "removed" ? "del" : "ins";
  return `<${tag}>${inline(text)}</${tag}>`;
}

const row = (cells: string[]): string => `| ${cells.map(line).join(" | ")} |`;

function blockOf(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level)} ${inline(oneLine(block.text))}`;
    case "paragraph":
      return item(block);
    case "warning":
      return item({ label: "Warning", text: block.text });
    case "quote":
      return quoted(block.text);
    case "verbatim":
      return fenced(block.text);
    case "list":
      return block.items.map((one) => `- ${item(one)}`).join("\n");
    case "diff":
      return `**Word diff:** ${wordDiff(block.before, block.after).map(marked).join("")}`;
    case "table":
      return [row(block.head), `|${" --- |".repeat(block.head.length)}`, ...block.rows.map(row)].join("\n");
  }
}

export function toMarkdown(blocks: readonly Block[]): string {
  return `${blocks.filter(hasContent).map(blockOf).join("\n\n")}\n`;
}

export function frontMatter(fields: Record<string, unknown>): string {
  return `---\n${stringify(fields, (_, value: unknown) => (typeof value === "string" ? inert(oneLine(value)) : value), { lineWidth: 0 })}---\n\n`;
}
