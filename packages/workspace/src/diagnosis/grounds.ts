import type { Grounds } from "@ideasmith/protocol";
import { cutTo, isObject, oneLine, pageKey, sentencesAbout } from "@ideasmith/rubrics";
import { jsonIn } from "../input/read-text.ts";

const MOST_FACTS = 60;
const LONGEST_FACT = 400;

/** A file's prose, or the first facts of its JSON, before anything is cut short. */
export type WholeGrounds = { prose: string } | Grounds;

function pagesIn(sources: unknown[]): string[] {
  const addresses = sources.map((source) => (isObject(source) ? source.url : source));
  return addresses.flatMap((url) => (typeof url === "string" && URL.canParse(url) ? [pageKey(url)] : []));
}

/** The shallowest values first, since a file's conclusions stand at its top and its raw data below. */
function ofJson(value: unknown, file: string): Grounds {
  const facts: string[] = [];
  const lists: unknown[][] = [];
  const queue: [string, unknown][] = [["", value]];
  for (const [path, inner] of queue) {
    if (Array.isArray(inner) && /(^|\.)sources$/.test(path)) lists.push(inner);
    else if (typeof inner === "object" && inner !== null)
      for (const [key, child] of Object.entries(inner)) queue.push([path ? `${cutTo(path, 200)}.${key}` : key, child]);
    else if (inner !== null && inner !== "" && facts.length <= MOST_FACTS)
      facts.push(oneLine(`${file}: ${path} = ${inner}`));
  }
  return { facts, pages: lists.length > 0 ? pagesIn(lists.flat()) : null };
}

/** A file of any shape. A founder's profile may be JSON or Markdown. */
export function groundsIn(text: string, file: string, name: string): WholeGrounds {
  return file.endsWith(".json") || /^\s*\{/.test(text) ? ofJson(jsonIn(text, name), file) : { prose: text };
}

/** The citable facts, as far as a prompt has room for them. */
export function excerptOf(whole: WholeGrounds, file: string): Grounds & { excerpted: boolean } {
  if ("prose" in whole) {
    const facts = sentencesAbout(whole.prose, "", MOST_FACTS + 1).map((sentence) => `${file}: ${sentence}`);
    return { facts: facts.slice(0, MOST_FACTS), pages: null, excerpted: facts.length > MOST_FACTS };
  }
  const { facts, pages } = whole;
  const excerpted = facts.length > MOST_FACTS || facts.some(({ length }) => length > LONGEST_FACT);
  return { facts: facts.slice(0, MOST_FACTS).map((fact) => cutTo(fact, LONGEST_FACT)), pages, excerpted };
}
