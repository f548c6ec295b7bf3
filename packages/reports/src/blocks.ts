export interface Item {
  label?: string;
  text: string;
  /** An http or https address that was retrieved. It is the only thing that becomes a link. */
  link?: string | undefined;
}

/** A report before it has a medium. Every string is plain text, and each renderer keeps it so. */
export type Block =
  | { kind: "heading"; level: 1 | 2 | 3; text: string }
  | ({ kind: "paragraph" } & Item)
  | { kind: "warning"; text: string }
  | { kind: "quote"; text: string }
  | { kind: "verbatim"; text: string }
  | { kind: "list"; items: Item[] }
  | { kind: "diff"; before: string; after: string }
  | { kind: "table"; head: string[]; rows: string[][] };

export const heading = (level: 1 | 2 | 3, text: string): Block => ({ kind: "heading", level, text });
export const paragraph = (text: string): Block => ({ kind: "paragraph", text });
export const labelled = (label: string, text: string): Block => ({ kind: "paragraph", label, text });
export const warning = (text: string): Block => ({ kind: "warning", text });
export const quote = (text: string): Block => ({ kind: "quote", text });
export const list = (items: (Item | string)[]): Block => ({
  kind: "list",
  items: items.map((item) => (typeof item === "string" ? { text: item } : item)),
});

/** A label that has no text is left out. */
export const labelledList = (texts: Record<string, string | false | undefined>): Block =>
  list(Object.entries(texts).flatMap(([label, text]) => (text ? { label, text } : [])));

export const table = (head: string[], rows: string[][]): Block => ({ kind: "table", head, rows });

/** Every renderer leaves out a list or a table that is empty. */
export const hasContent = (block: Block): boolean =>
  block.kind === "list" ? block.items.length > 0 : block.kind !== "table" || block.rows.length > 0;

/** A heading over its blocks, or nothing where they have no content. */
export const section = (title: string, blocks: Block[]): Block[] =>
  blocks.some(hasContent) ? [heading(2, title), ...blocks] : [];

/** Shows, rather than obeys, the characters that would move a cursor, set a colour or reverse the text. */
export function inert(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
