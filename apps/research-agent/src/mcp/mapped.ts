import type { Lookup } from "@ideasmith/protocol";
import { isSearch, slugOf } from "@ideasmith/rubrics";
import type { Mapping } from "@ideasmith/workspace";
import { type Hit, jsonIn, unsupported } from "../reader.ts";
import type { Vendor } from "./vendor.ts";

const MOST_ITEMS = 10;

function at(value: unknown, path: string | undefined): unknown {
  if (path === undefined) return undefined;
  const step = (inner: unknown, key: string): unknown =>
    typeof inner === "object" && inner && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined;
  return path.split(".").filter(Boolean).reduce(step, value);
}

const scalar = (value: unknown): string | number | undefined =>
  typeof value === "string" || typeof value === "number" ? value : undefined;

function variablesOf(lookup: Lookup): Record<string, string | null> {
  if (lookup.want === "stack") return { domain: new URL(lookup.url).hostname.replace(/^www\./, "") };
  if (!isSearch(lookup)) throw unsupported(lookup);
  const { question, keywords, since } = lookup;
  return { question, keywords, topic: slugOf(keywords), since: since && `${since}T00:00:00Z` };
}

/** An argument that needs a variable which this lookup lacks is left out. */
function filled(template: unknown, variables: Record<string, string | null>): unknown {
  if (typeof template !== "string") return template;
  const names = Array.from(template.matchAll(/\{(\w+)\}/g), ([, name = ""]) => name);
  if (names.some((name) => !variables[name])) return undefined;
  return template.replace(/\{(\w+)\}/g, (_, name: string) => variables[name] ?? "");
}

/** Any server whose tool answers with JSON. */
export function mapped(mapping: Mapping): Vendor {
  const { tool, offers, error, items = "" } = mapping;
  return {
    tools: [tool],
    offers,
    async read(lookup, { call }) {
      const variables = variablesOf(lookup);
      const args = Object.fromEntries(
        Object.entries(mapping.arguments).map(([name, value]) => [name, filled(value, variables)]),
      );
      const result = await call(tool, args);
      const json = jsonIn(result);
      const found = at(json, items);
      if (at(json, error) || !Array.isArray(found)) throw new Error(result);

      const text = (item: unknown, path: string | undefined): string => String(scalar(at(item, path)) ?? "");
      const textOf = (item: unknown): string =>
        [mapping.text]
          .flat()
          .map((path) => text(item, path))
          .join("\n");
      // Where the items are facts about one page, the mapping gives that page's address instead of a path.
      if (/^https?:/.test(mapping.url))
        return [
          {
            url: String(filled(mapping.url, variables)),
            title: variables.domain ?? "",
            text: found.map(textOf).join(", "),
          },
        ];
      return found.slice(0, MOST_ITEMS).map(
        (item): Hit => ({
          url: text(item, mapping.url),
          title: text(item, mapping.title),
          text: textOf(item),
          date: scalar(at(item, mapping.date)),
          author: text(item, mapping.author),
        }),
      );
    },
  };
}
