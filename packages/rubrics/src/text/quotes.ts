import { WORDS } from "./segments.ts";

/** This many words in a row are no chance. */
const RUN = 5;

function runsIn(text: string): { words: string; start: number; end: number }[] {
  const words = Array.from(WORDS.segment(text)).filter(({ isWordLike }) => isWordLike);
  return words.slice(RUN - 1).map((last, first) => ({
    words: words
      .slice(first, first + RUN)
      .map(({ segment }) => segment.toLowerCase())
      .join(" "),
    start: words[first]?.index ?? 0,
    end: last.index + last.segment.length,
  }));
}

/** Puts … in place of whatever the text has copied from any of the quotes. */
export function withoutQuotes(text: string, quotes: readonly string[]): string {
  const quoted = new Set(quotes.flatMap(runsIn).map(({ words }) => words));
  let [kept, from] = ["", 0];
  for (const { start, end } of runsIn(text).filter(({ words }) => quoted.has(words))) {
    if (start >= from) kept += `${text.slice(from, start)}…`;
    from = end;
  }
  return kept + text.slice(from);
}
