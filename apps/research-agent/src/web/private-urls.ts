import { SECRET_MARK } from "@ideasmith/workspace";

/** Shorter than this, a parameter's value is no key, and may be a word of the page. */
const SHORTEST_KEY = 6;

/**
 * A run names a private feed or page without its key. This finds the whole address among the process's own,
 * so that the key is in no journal, and goes to no other address.
 */
export function withKey(
  address: string,
  privateUrls: readonly string[] = [],
): { url: URL; withoutKey(text: string): string } {
  const asked = new URL(address);
  const isOwnOf = ({ origin, pathname, searchParams }: URL): boolean =>
    origin + pathname === asked.origin + asked.pathname &&
    [...asked.searchParams].every(([name, value]) => searchParams.has(name, value));
  const url = privateUrls.flatMap((one) => URL.parse(one) ?? []).find(isOwnOf) ?? asked;
  const keys = [...url.searchParams].flatMap(([name, value]) =>
    asked.searchParams.has(name) || value.length < SHORTEST_KEY ? [] : [value, encodeURIComponent(value)],
  );
  return { url, withoutKey: (text) => keys.reduce((rest, key) => rest.replaceAll(key, SECRET_MARK), text) };
}
