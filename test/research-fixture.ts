import { tmpdir } from "node:os";
import { startFakeWeb } from "@ideasmith/testkit";
import { test as base, onTestFinished } from "vitest";
import { openResearch } from "../apps/research-agent/src/index.ts";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  web: async ({}, use) => {
    const web = await startFakeWeb();
    await use(web);
    web.close();
  },
});

export function researchWith(web, entries, settings = {}, env = {}) {
  const loopback = {
    IDEASMITH_HN_URL: `${web.url}/hn`,
    GITHUB_API_URL: `${web.url}/github`,
    GITHUB_SERVER_URL: web.url,
  };
  const servers = {
    entries: Object.fromEntries(
      Object.entries(entries).map(([name, entry]) => [
        name,
        "url" in entry ? { headers: {}, ...entry } : { cwd: tmpdir(), env: {}, ...entry },
      ]),
    ),
    unusable: {},
  };
  const researcher = openResearch({
    servers,
    settings: { readCitedPages: false, ...settings },
    env: { ...loopback, ...env },
    cache: tmpdir(),
  });
  onTestFinished(researcher.close);
  return async (name, lookup = {}) => {
    const source = researcher.survey.sources.find((one) => one.name === name);
    const search = { want: "web", question: "Why are invoices late?", keywords: "late invoices", since: null };
    return (
      await researcher.handlers.lookup(
        { source, lookup: lookup.url || lookup.repo ? lookup : { ...search, ...lookup } },
        null,
        new AbortController().signal,
      )
    ).output;
  };
}

export const page = (n, text = `Page ${n} says so.`) => ({
  url: `https://site${n}.example/a`,
  title: `Title ${n}`,
  text,
  date: "2026-12-01T00:00:00Z",
  author: `author${n}`,
});
export const pages = (count) => Array.from({ length: count }, (_, n) => page(n + 1));
export const urlsIn = ({ passages }) => passages.map(({ url }) => url);
