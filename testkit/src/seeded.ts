import { createHash } from "node:crypto";

export type Random = () => number;

export const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Numbers in [0, 1) that depend on the seed alone (mulberry32). */
export function seeded(seed: string): Random {
  let state = Number.parseInt(digestOf(seed).slice(0, 8), 16);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const wordFrom = (random: Random): string =>
  Array.from({ length: 6 }, () => String.fromCharCode(97 + random() * 26)).join("");

export const sentenceFrom = (random: Random): string =>
  `The ${Array.from({ length: 4 }, () => wordFrom(random)).join(" ")}.`;
