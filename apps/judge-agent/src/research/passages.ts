import { data } from "@ideasmith/prompts";
import type { Citation, Passage } from "@ideasmith/protocol";
import { oneLine } from "@ideasmith/rubrics";

/** Every sentence with its source, in the order in which `shownAs` numbers them. */
export function citationsIn(passages: readonly Passage[]): Citation[] {
  return passages.flatMap(({ sentences, ...source }) => sentences.map((quote) => ({ ...source, quote })));
}

/** Each sentence stays on one line behind its number, so no page can pose as another. No address is shown. */
export function shownAs(name: string, passages: readonly Passage[]): string {
  const voices = [...new Set(passages.map(({ origin }) => origin))];
  let count = 0;
  const blocks = passages.map(({ kind, origin, title, publishedAt, secondHand, excerpt, sentences }) => {
    const voice = kind === "market" ? oneLine(origin) : `${kind}, source ${voices.indexOf(origin) + 1}`;
    const about = [
      voice,
      publishedAt ?? "undated",
      ...(secondHand ? ["a search engine's summary"] : []),
      ...(excerpt ? ["only its start"] : []),
      ...(kind === "market" && title ? [JSON.stringify(title)] : []),
    ];
    return [`From ${about.join(", ")}:`, ...sentences.map((sentence) => `[${++count}] ${oneLine(sentence)}`)].join(
      "\n",
    );
  });
  return data(name, blocks.join("\n\n"));
}
