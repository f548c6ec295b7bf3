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

/** The name's slug, numbered if need be. It is added to `taken`. */
export function freeSlug(name: string, taken: Set<string>): string {
  const stem = slugOf(name);
  let slug = stem;
  for (let copy = 2; taken.has(slug); copy++) slug = `${stem}-${copy}`;
  taken.add(slug);
  return slug;
}
