import type { Citation, Finding, Method, ToolError } from "@ideasmith/protocol";
import { counted, distinct } from "@ideasmith/rubrics";
import { type Block, heading, type Item, labelled, list, paragraph, table } from "./blocks.ts";

export function citationItem(citation: Citation): Item {
  const { quote, url, title, publishedAt, retrievedAt, secondHand, excerpt, kind } = citation;
  const dates = `${publishedAt ?? "undated"}, ${excerpt ? "its start " : ""}read ${retrievedAt.slice(0, 10)}`;
  const about = [...(title && title !== quote ? [title] : []), ...(kind === "market" ? [] : [kind]), dates].join("; ");
  const caveat = secondHand
    ? " These are a search engine's words. The page was not read, and counts as no source."
    : "";
  return { text: `“${quote}” (${about})${caveat}`, link: url ?? undefined };
}

const verificationText = ({ basis, verification, note }: Finding): string =>
  note ?? (basis === "absence" ? `${verification}, an absence` : verification);

const oneFromEachFirst = (sources: Citation[]): Citation[] => [
  ...new Set([...distinct(sources, ({ origin }) => origin), ...sources]),
];

/** A claim, and under it up to `most` of its quotes. */
export function findingBlocks(finding: Finding, most = Number.POSITIVE_INFINITY): Block[] {
  const { claim, sources, searches } = finding;
  const more = sources.length > most ? [{ text: `And ${counted(sources.length - most, "more quote")}.` }] : [];
  const items = [
    ...oneFromEachFirst(sources).slice(0, most).map(citationItem),
    ...more,
    ...searches.map((text) => ({ label: "Searched", text })),
  ];
  return [labelled(verificationText(finding), claim), list(items)];
}

export function failureBlocks(errors: readonly ToolError[], level: 2 | 3 = 2): Block[] {
  if (errors.length === 0) return [];
  return [
    heading(level, "Sources that failed"),
    ...errors.flatMap(({ source, message }): Block[] => [paragraph(`${source}:`), { kind: "verbatim", text: message }]),
  ];
}

export function methodBlocks({ calls, searches, failures, overBudget }: Method): Block[] {
  const rows = calls.map(({ source, tool, count }) => [source, tool, String(count)]);
  return [
    heading(2, "Method"),
    rows.length > 0 ? table(["Source", "Tool", "Calls"], rows) : paragraph("No tool was called."),
    ...(searches.length > 0 ? [paragraph("What was asked, and answered:"), list(searches)] : []),
    ...(overBudget > 0
      ? [paragraph(`${counted(overBudget, "search", "searches")} had no room in a source's budget.`)]
      : []),
    ...(failures.length > 0 ? failureBlocks(failures, 3) : [paragraph("No source failed.")]),
  ];
}
