/** A fair toss that the same text always repeats (the top bit of its FNV-1a hash). */
export function coinFor(text: string): boolean {
  let hash = 0x811c9dc5;
  // The suffix stirs the last character of the text into the top bit.
  for (const character of `${text}/toss`) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return hash < 0;
}
