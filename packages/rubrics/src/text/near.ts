const SHOWN = 5;
const LEAST_LIKENESS = 0.3;

const pairsIn = (text: string): Set<string> =>
  new Set(Array.from(text.toLowerCase(), (_, index) => text.toLowerCase().slice(index, index + 2)));

/** A hint that lists the names most like one that was mistyped. */
export function didYouMean(typed: string, names: readonly string[]): string | undefined {
  const wanted = pairsIn(typed);
  const likeness = (name: string): number => {
    const pairs = pairsIn(name);
    return name.includes(typed)
      ? 1
      : (2 * [...pairs].filter((pair) => wanted.has(pair)).length) / (pairs.size + wanted.size);
  };
  const near = names
    .map((name) => ({ name, likeness: likeness(name) }))
    .filter((one) => one.likeness >= LEAST_LIKENESS);
  const best = near.sort((a, b) => b.likeness - a.likeness).slice(0, SHOWN);
  return best.length > 0 ? `The nearest: ${best.map(({ name }) => name).join(", ")}` : undefined;
}
