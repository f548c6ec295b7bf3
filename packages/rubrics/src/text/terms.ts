import { wordsOf } from "./segments.ts";

const STEM_LENGTH = 6;

/** Words of up to three letters are mostly grammar, except in scripts where a whole word is that short. */
const isContent = (word: string): boolean => word.length > 3 || /\p{Lo}{2}/u.test(word);

/** The segmenter is some fifty times slower, and only scripts without spaces need it. */
const quickWordsOf = (text: string): string[] =>
  /\p{Lo}/u.test(text) ? wordsOf(text) : (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);

export const contentWordsOf = (text: string): string[] => quickWordsOf(text.toLowerCase()).filter(isContent);

export const stemOf = (word: string): string => word.slice(0, STEM_LENGTH);

/** What two texts are compared by. */
export const termsOf = (text: string): string[] => contentWordsOf(text).map(stemOf);
