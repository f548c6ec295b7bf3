/** `advice` is what the writer of a memo is held to. A fifth more still fits a memo with no warning, source or pivot. */
export const WORD_LIMITS = { idea: 200, opening: 200, rebuttal: 150, advice: 425, memo: 600 } as const;

/** A text that is more than a fifth over its limit gets one repair, and is then kept and flagged. It is never cut. */
export const isFarOver = (words: number, limit: number): boolean => 5 * words > 6 * limit;
