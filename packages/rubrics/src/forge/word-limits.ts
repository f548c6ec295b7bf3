/** A text past its limit gets one repair, and is then kept and flagged. It is never cut. */
export const WORD_LIMITS = { idea: 200, opening: 200, rebuttal: 150 } as const;
