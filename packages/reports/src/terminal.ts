import { type DiffPart, oneLine, wordDiff } from "@ideasmith/rubrics";
import pico from "picocolors";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { type Block, hasContent, type Item, inert } from "./blocks.ts";

export interface Style {
  colours: ReturnType<typeof pico.createColors>;
  /** Unset in a pipe, where lines stay whole. */
  columns: number | undefined;
}

export const PLAIN: Style = { colours: pico.createColors(false), columns: undefined };

const READABLE_COLUMNS = 100;

/** Text for one line of a layout, which nothing in it can break out of. */
export const cell = (text: string): string => inert(oneLine(text));

/** Pads every column but the last to its widest cell. */
export function aligned(rows: readonly string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => stringWidth(row[column] ?? ""))));
  const padded = (text: string, column: number): string => text + " ".repeat((widths[column] ?? 0) - stringWidth(text));
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

function blockOf(block: Block, { colours, columns }: Style): string {
  const flow = (text: string, first = "", rest = first): string =>
    (columns ? wrapAnsi(text, Math.min(columns, READABLE_COLUMNS) - 2) : text)
      .split("\n")
      .map((line, index) => (index === 0 ? first : rest) + line)
      .join("\n");
  const item = ({ label, text, link }: Item): string =>
    (label ? `${colours.bold(`${cell(label)}:`)} ` : "") + inert(text) + (link ? `\n${colours.dim(cell(link))}` : "");
  const marked = ({ kind, text }: DiffPart): string => {
    if (kind === "kept") return text;
    if (!colours.isColorSupported) return kind === "removed" ? `[-${text}-]` : `{+${text}+}`;
    return kind === "removed" ? colours.red(colours.strikethrough(text)) : colours.green(colours.underline(text));
  };

  switch (block.kind) {
    case "heading":
      return colours.bold(block.level === 1 ? colours.underline(cell(block.text)) : colours.cyan(cell(block.text)));
    case "paragraph":
      return flow(item(block));
    case "warning":
      return flow(colours.yellow(inert(block.text)), colours.yellow("! "), "  ");
    case "quote":
    case "verbatim":
      return flow(inert(block.text), colours.dim("│ "));
    case "list":
      return block.items.map((one) => flow(item(one), "- ", "  ")).join("\n");
    case "diff":
      return flow(wordDiff(inert(block.before), inert(block.after)).map(marked).join(""), colours.dim("│ "));
    case "table":
      return aligned([block.head, ...block.rows].map((row) => row.map(cell))).join("\n");
  }
}

export function toText(blocks: readonly Block[], style: Style): string {
  const texts = blocks.filter(hasContent).map((block) => blockOf(block, style));
  return `${texts.join("\n\n")}\n`;
}
