import { termsOf } from "../text/terms.ts";

/** At or above this overlap, two variants say the same thing. docs/measurements.md has the evidence. */
export const REWORDING_OVERLAP = 0.5;

/** The Dice coefficient of two texts' word stems: 0 for none shared, 1 for all. */
export function overlap(first: string, second: string): number {
  const [these, those] = [new Set(termsOf(first)), new Set(termsOf(second))];
  const size = these.size + those.size;
  if (size === 0) return Number(first === second);
  return (2 * [...these].filter((stem) => those.has(stem)).length) / size;
}

interface Written {
  id: number;
  text: string;
}

/** The variants with a lower number that this one merely rewords. */
export function rewordedBy<Other extends Written>(variant: Written, all: readonly Other[]): Other[] {
  return all.filter(({ id, text }) => id < variant.id && overlap(text, variant.text) >= REWORDING_OVERLAP);
}
