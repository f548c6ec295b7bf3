const SENTENCES = new Intl.Segmenter("und", { granularity: "sentence" });
export const WORDS = new Intl.Segmenter("und", { granularity: "word" });

export function sentencesOf(text: string): string[] {
  return Array.from(SENTENCES.segment(text), ({ segment }) => segment.trim()).filter(Boolean);
}

/** Works in scripts without spaces too. */
export function wordsOf(text: string): string[] {
  return Array.from(WORDS.segment(text)).flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : []));
}

/** Counts as a writer does, for whom "30-day" and "e-mail" are one word each. */
export function wordCount(text: string): number {
  return wordsOf(text.replace(/(?<=[\p{L}\p{N}])-(?=[\p{L}\p{N}])/gu, "")).length;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** At most `most` characters, without splitting one. */
export function cutTo(text: string, most: number): string {
  return text.length <= most ? text : text.slice(0, most).replace(/[\ud800-\udbff]$/, "");
}

/** As `cutTo`, but where it cuts, the last character says so. */
export const shortened = (text: string, most: number): string =>
  text.length > most ? `${cutTo(text, most - 1)}…` : text;

export const listed = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

export const counted = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : nouns}`;
