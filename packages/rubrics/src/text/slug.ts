/** Short enough for any file system, even where each letter takes four bytes. */
const MOST_LETTERS = 48;

/** Letters and digits of any script, joined by hyphens. */
export function slugOf(name: string): string {
  const hyphened = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return [...hyphened].slice(0, MOST_LETTERS).join("").replace(/^-|-$/g, "") || "idea";
}

/** The first of `stem`, `stem-2`, `stem-3` and so on that fits. */
export function firstNumbered(stem: string, fits: (name: string) => boolean): string {
  let name = stem;
  for (let copy = 2; !fits(name); copy++) name = `${stem}-${copy}`;
  return name;
}

/** The name's slug, numbered if need be. It is added to `taken`. */
export function freeSlug(name: string, taken: Set<string>): string {
  const slug = firstNumbered(slugOf(name), (one) => !taken.has(one));
  taken.add(slug);
  return slug;
}
