/** FNV-1a, as a signed 32-bit number. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  // The suffix stirs the last character of the text into the top bit.
  for (const character of `${text}/toss`) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return hash;
}

/** A fair toss that the same text always repeats. */
export const coinFor = (text: string): boolean => hashOf(text) < 0;

/** A fair order that the same texts always repeat. */
export const shuffled = (texts: readonly string[]): string[] => texts.toSorted((a, b) => hashOf(a) - hashOf(b));
