import { cutTo, oneLine, sentencesOf } from "./segments.ts";
import { termsOf } from "./terms.ts";

const LONGEST_SENTENCE = 400;
/** The segmenter slows down on long texts, and a page's matter is near its top. */
const MOST_READ = 30_000;

/** Up to `most` sentences, in their own order: those that share most with `about`, and then the earliest. */
export function sentencesAbout(text: string, about: string, most: number): string[] {
  const wanted = new Set(termsOf(about));
  const sentences = cutTo(text.toWellFormed(), MOST_READ)
    .split("\n")
    .flatMap(sentencesOf)
    .filter((sentence) => /\p{L}/u.test(sentence))
    .map((sentence) => cutTo(oneLine(sentence), LONGEST_SENTENCE));
  return [...new Set(sentences)]
    .map((sentence, place) => ({
      sentence,
      place,
      shared: new Set(termsOf(sentence).filter((term) => wanted.has(term))).size,
    }))
    .sort((a, b) => b.shared - a.shared || a.place - b.place)
    .slice(0, most)
    .sort((a, b) => a.place - b.place)
    .map(({ sentence }) => sentence);
}
