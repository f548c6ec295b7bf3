import { IDEA, vendorServers } from "@ideasmith/testkit";
import { expect } from "vitest";
import { citedIn } from "../apps/research-agent/src/mcp/perplexity.ts";
import { EXPORT, FEATURES, furnish, proposing } from "./discovery-fixture.ts";
import { test as inSandbox } from "./fixture.ts";
import { researchWith, test } from "./research-fixture.ts";

async function read(web, want, body, type = "text/xml") {
  web.files.set("/it", { body: Buffer.from(body), headers: { "content-type": type } });
  return (await researchWith(web, {}, { allowPrivate: ["127.0.0.1"] })("feeds", { want, url: `${web.url}/it` }))
    .passages;
}

const rss = (item, attributes = "") =>
  `<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" ${attributes}><channel><title>News</title><item><title>Two</title>${item}</item></channel></rss>`;

test("headings do not use up an entry, and one that is too long says that only its start was read", async ({ web }) => {
  const entry = (count) =>
    rss(
      `<description><![CDATA[${Array.from({ length: count }, (_, n) => `<h3>Part ${n}</h3><p>It does thing ${n}.</p>`).join("")}]]></description>`,
    );
  const [[short], [long]] = [await read(web, "feed", entry(10)), await read(web, "feed", entry(100))];
  expect([short.sentences.at(-1), short.excerpt, long.excerpt]).toEqual(["It does thing 9.", undefined, true]);
});

test("a feed or a page that names its own charset is read in it", async ({ web }) => {
  const feed = `<?xml version="1.0" encoding="ISO-8859-1"?>${rss("<description>Die Tür öffnet sich.</description>")}`;
  const page = '<meta charset="windows-1252"><p>Die Tür öffnet sich.</p>';
  expect((await read(web, "feed", Buffer.from(feed, "latin1")))[0].sentences).toContain("Die Tür öffnet sich.");
  expect((await read(web, "page", Buffer.from(page, "latin1"), "text/html"))[0].sentences).toEqual([
    "Die Tür öffnet sich.",
  ]);
  expect((await read(web, "page", "<p>Die Tür öffnet sich.</p>", "text/html"))[0].sentences).toEqual([
    "Die Tür öffnet sich.",
  ]);
});

test.for([
  [
    "a permalink guid and dc:date",
    rss("<guid>https://a.example/news/2</guid><dc:date>2026-12-01T00:30:00+01:00</dc:date>"),
  ],
  [
    "xml:base in RSS",
    rss("<link>2</link><pubDate>Tue, 01 Dec 2026 23:30:00 -0800</pubDate>", 'xml:base="https://a.example/news/"'),
  ],
  [
    "xml:base in Atom",
    '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://a.example/"><id>f</id><entry xml:base="news/"><id>2</id><title>Two</title><link href="2"/><updated>2026-12-01T09:00:00Z</updated></entry></feed>',
  ],
])("an entry with %s keeps its link and date", async ([, feed], { web }) => {
  expect(await read(web, "feed", feed)).toMatchObject([{ url: "https://a.example/news/2", publishedAt: "2026-12-01" }]);
});

test("a pricing page inside a form keeps its text", async ({ web }) => {
  expect((await read(web, "page", "<form><h2>Pro</h2><p>It costs $49.</p></form>", "text/html"))[0].sentences).toEqual([
    "Pro",
    "It costs $49.",
  ]);
});

test("the sources of a Perplexity answer that cites none by number are read", () => {
  const hits = citedIn("Plumbers hate it.\n\nCitations:\n[1] https://a.example/\n[2] https://b.example/");
  expect(hits).toMatchObject([{ url: "https://a.example/", secondHand: true }, { url: "https://b.example/" }]);
});

test("Perplexity's server gets the time limit of the settings", async ({ web }) => {
  const perplexity = {
    command: process.execPath,
    args: ["-e", "console.error('limit', process.env.PERPLEXITY_TIMEOUT_MS)"],
  };
  const lookUp = researchWith(web, { perplexity }, { sources: { perplexity: { timeoutSeconds: 900 } } });
  expect((await lookUp("perplexity")).error).toContain("limit 900000");
});

test("Exa is asked for code by its domain", async ({ web }) => {
  await researchWith(web, { exa: vendorServers(web).exa })("exa", { want: "code" });
  expect(web.requests[0].body).toMatchObject({ includeDomains: ["github.com"] });
  expect(web.requests[0].body.category).toBeUndefined();
});

test("GitHub's retry-after is waited out, and after a long one nothing more is asked", async ({ web }) => {
  const lookUp = researchWith(web, {});
  const issues = () => lookUp("github", { want: "issues", repo: "o/r", include: [], exclude: [] });
  const pauses = ["1", undefined, "3600"];
  web.script = () => {
    const seconds = pauses.shift();
    return seconds && { status: 403, headers: { "retry-after": seconds }, body: "Slow down." };
  };
  expect(await issues()).toMatchObject({ error: null, calls: ["issues", "issues"] });
  expect(web.requests[1].startedAt - web.requests[0].endedAt).toBeGreaterThan(900);
  expect([(await issues()).error, (await issues()).error]).toEqual(
    Array(2).fill(expect.stringMatching(/Slow down.*a pause until/)),
  );
  expect(web.requests).toHaveLength(3);
});

inSandbox(
  "with only feeds, the report says that no source can search, and a written date is that day in Berlin",
  async ({ box }) => {
    furnish(box, `feeds: ["${box.web.url}/news"]`);
    box.web.files.set("/news", {
      body: rss("<description>It is out.</description><pubDate>December 1, 2026</pubDate>"),
    });
    const { json } = await box.discover(["--sources", "feeds"], { env: { TZ: "Europe/Berlin" } });
    expect(json.warnings.join()).toMatch(/^(?!.*budget).*no source can search/);
    expect(json.findings.find(({ basis }) => basis === "watch").sources[0].publishedAt).toBe("2026-12-01");
  },
);

inSandbox("a brief leaves out the template's section for the other kind of idea", async ({ box }) => {
  furnish(box);
  const sections = ["Problem", "Impact (Feature Ideas)", "Audience (Product Ideas)", "Our own notes"];
  box.write("templates/idea-brief-template.md", sections.map((title) => `## ${title}\n\n[${title} here]\n`).join("\n"));
  proposing(box, EXPORT, 8);
  await box.discover(FEATURES);
  const brief = box.read(".factory/discovery/briefs/feature-billy-csv-export.md");
  expect(brief.match(/^## .*|\[.* here\]/gm)).toEqual([
    "## Problem",
    "## Impact (Feature Ideas)",
    "## Our own notes",
    "[Our own notes here]",
  ]);
});

inSandbox("a forge takes --sources none without --research", async ({ box }) => {
  expect((await box.run(["forge", IDEA, "--sources", "none", "--estimate", "--json"])).json.calls).toBe(65);
});

test("a private page gets its key from the environment, and the key is in nothing that is kept", async ({ web }) => {
  web.files.set("/it", { body: "<p>It is out. Your key is abc123xyz.</p>" });
  const IDEASMITH_PRIVATE_URLS = `${web.url}/it?lang=fr&token=another ${web.url}/it?lang=de&token=abc123xyz`;
  const lookUp = researchWith(web, {}, { allowPrivate: ["127.0.0.1"] }, { IDEASMITH_PRIVATE_URLS });
  const found = await lookUp("feeds", { want: "page", url: `${web.url}/it?lang=de` });
  await lookUp("feeds", { want: "page", url: `${web.url}/other` });
  expect(web.requests.map(({ query }) => query.get("token"))).toEqual(["abc123xyz", null]);
  expect([found.passages[0].url, JSON.stringify(found).includes("abc123xyz")]).toEqual([
    `${web.url}/it?lang=de`,
    false,
  ]);
});
