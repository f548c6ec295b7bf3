/** Anything that a Markdown viewer or a terminal might turn into a link. */
export const ADDRESS = /(?:(?:https?|ftp):\/\/|www\.|[\w.+-]{1,64}@(?=[\w.-]*\.\w))(?:[^\s<>`"|]*[\p{L}\p{N}/])?/giu;

const NUMBER = /\p{Nd}+(?:[.,'’\u00a0\u202f]\p{Nd}+)*/u;
/** What a figure counts: a name such as "Mill Road", or one word, unless that is as short as "or" and "and". */
const NOUN = /(?:(?: \p{Lu}\p{L}+){1,3}|-\p{L}+| \p{L}{4,20})(?!\p{L})/u;
const FIGURE = new RegExp(
  `(?<![A-Za-z\\p{Nd}])(?<currency>\\p{Sc} ?)?(?<number>${NUMBER.source})(?<unit> ?[%\\p{Sc}](?!\\p{Nd})|(?:k|K|M|bn|B|x)\\b)?(?:${NOUN.source})?`,
  "gu",
);

interface Figure {
  shown: string;
  value: string;
  unit: string;
}

function figuresIn(text: string): Figure[] {
  return Array.from(text.normalize("NFKC").replace(ADDRESS, " ").matchAll(FIGURE), ({ 0: whole, groups = {} }) => {
    const { currency = "", number = "", unit = "" } = groups;
    const marks = (currency + unit).replaceAll(" ", "");
    return {
      shown: marks ? currency + number + unit : whole,
      // 1,000 and 1.000 are both a thousand, while 1.5 is not 15.
      value: number.replace(/\P{Nd}(?=\p{Nd}{3}(?!\p{Nd}))/gu, "").replace(",", "."),
      // A currency may be spelt out on one side, so only a unit that changes the quantity must agree.
      unit: marks.replace(/\p{Sc}/gu, "").toLowerCase(),
    };
  });
}

/** The figures written in digits, and the web addresses, that `text` holds and `given` does not. */
export function unsourced(text: string, given: string): string[] {
  const known = figuresIn(given);
  const figures = figuresIn(text).filter(({ value, unit }) => !known.some((k) => k.value === value && k.unit === unit));
  const addresses = (text.match(ADDRESS) ?? []).filter((address) => !given.includes(address));
  return [...new Set([...figures.map(({ shown }) => shown), ...addresses])];
}

const MULTIPLES: Partial<Record<string, number>> = { k: 1e3, m: 1e6, b: 1e9, bn: 1e9 };

/** Whether `text` gives this very number in digits. */
export const holdsFigure = (text: string, wanted: number): boolean =>
  figuresIn(text).some(({ value, unit }) => Number(value) * (MULTIPLES[unit] ?? 1) === wanted);

/** Whether `text` holds an entry of `unsourced`, and not only a longer number such as 150 for 50. */
export function holdsEntry(text: string, entry: string): boolean {
  const parts = text.normalize("NFKC").split(entry);
  return parts.slice(1).some((after, at) => !/\p{Nd}[.,]?$/u.test(parts[at] ?? "") && !/^[.,]?\p{Nd}/u.test(after));
}

/** A model's prose may name no address: only code attaches those, from what was retrieved. */
export const withoutAddresses = (text: string): string => text.replace(ADDRESS, "[address removed]");
