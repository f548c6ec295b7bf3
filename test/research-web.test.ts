import { spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { atomFeed } from "@ideasmith/testkit";
import { describe, expect, onTestFinished } from "vitest";
import { openResearch } from "../apps/research-agent/src/index.ts";
import { originOf } from "../apps/research-agent/src/origin.ts";
import { isPublic } from "../apps/research-agent/src/web/fetch.ts";
import { page, researchWith, test } from "./research-fixture.ts";

describe("the built-in sources", () => {
  test("a private address is read only where the settings allow it, and a redirect gains no leave", async ({ web }) => {
    const { host, port } = new URL(web.url);
    web.files.set("/feed", atomFeed([page(1, "&lt;p&gt;It is &lt;b&gt;out&lt;/b&gt;.&lt;/p&gt;")]));
    web.files.set("/moved", { status: 302, headers: { location: `http://localhost:${port}/feed` }, body: "" });
    const feedAt = (url, allowPrivate) => researchWith(web, {}, { allowPrivate })("feeds", { want: "feed", url });
    for (const name of ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"]) {
      expect((await feedAt(`http://${name}:${port}/feed`, [])).error).toContain("is a private address");
    }
    expect(web.requests).toEqual([]);
    expect((await feedAt(`${web.url}/moved`, [host, "localhost"])).error).toContain("is a private address");
    expect((await feedAt(`${web.url}/feed`, [host])).passages).toMatchObject([
      { url: page(1).url, sentences: ["Title 1", "It is out."], publishedAt: "2026-12-01" },
    ]);
    expect(
      ["10.1.2.3", "192.168.0.1", "169.254.0.9", "100.64.0.1", "fd00::1", "0.0.0.0", "93.184.215.14"].filter(isPublic),
    ).toEqual(["93.184.215.14"]);
  });

  test("a page past 5 MB, and a feed that is none, are named", async ({ web }) => {
    const lookUp = researchWith(web, {}, { allowPrivate: ["127.0.0.1"] });
    web.files.set("/huge", { body: "x".repeat(5_000_001) }).set("/html", { body: "<html>Log in</html>" });
    expect((await lookUp("feeds", { want: "page", url: `${web.url}/huge` })).error).toMatch(
      /\/huge is larger than 5 MB/,
    );
    expect((await lookUp("feeds", { want: "feed", url: `${web.url}/html` })).error).toContain("is not a feed");
  });

  test("GitHub's issues are paged, and leave out pull requests, bots, unwanted labels and our own", async ({ web }) => {
    const issue = (n, more) => ({
      html_url: `https://github.com/o/r/issues/${n}`,
      title: `Issue ${n}`,
      body: "Ask me@firm.example",
      user: { login: `U${n}` },
      ...more,
    });
    const first = [
      issue(1),
      issue(2, { pull_request: {} }),
      issue(3, { user: { login: "b", type: "Bot" } }),
      issue(4, { labels: [{ name: "Internal" }] }),
    ];
    const link = `<${web.url}/github/repos/o/r/issues?page=2>; rel="next"`;
    web.script = ({ query }) =>
      query.has("page")
        ? { body: [issue(5, { comments: 9 }), issue(6, { body: "<!-- ideasmith:urgent/x -->" })] }
        : { body: first, headers: { link } };
    const { passages } = await researchWith(web, {})("github", {
      want: "issues",
      repo: "o/r",
      include: [],
      exclude: ["internal"],
    });
    expect(passages.map(({ origin, sentences }) => [origin, sentences])).toEqual(
      [5, 1].map((n) => [`github.com/u${n}`, [`Issue ${n}`, "Ask [email]"]]),
    );
  });

  test("GitHub's discussions are read with a token, and an error in a normal answer is a failure", async ({ web }) => {
    const node = {
      url: "https://github.com/o/r/discussions/1",
      title: "Tags?",
      bodyText: "",
      createdAt: "2026-01-02T00:00:00Z",
      upvoteCount: 1,
      author: { login: "ann" },
      comments: { totalCount: 0 },
      labels: null,
    };
    const answers = [
      { data: { repository: { discussions: { nodes: [node] } } } },
      { data: { repository: null }, errors: [{ message: "Could not resolve" }] },
    ];
    web.script = () => ({ body: answers.shift() });
    const lookUp = researchWith(web, {}, {}, { GITHUB_TOKEN: "token-123" });
    const lookup = { want: "discussions", repo: "o/r", include: [], exclude: [] };
    expect((await lookUp("github", lookup)).passages).toMatchObject([
      { origin: "github.com/ann", sentences: ["Tags?"] },
    ]);
    expect([(await lookUp("github", lookup)).error, web.requests[0].headers.authorization]).toEqual([
      expect.stringContaining("Could not resolve"),
      "Bearer token-123",
    ]);
  });

  test("a source's calls wait for its rate limit", async ({ web }) => {
    const lookUp = researchWith(web, {}, { sources: { hackernews: { perSecond: 4 } } });
    const asked = performance.now();
    await Promise.all([1, 2, 3].map(() => lookUp("hackernews", { want: "community" })));
    expect(web.requests[2].startedAt - asked).toBeGreaterThan(490);
  });
});

test.for([
  ["https://blog.firm.co.uk/a", null, "firm.co.uk"],
  ["https://firm.example/a", "ann", "firm.example"],
  ["https://ann.github.io/a", null, "ann.github.io"],
  ["https://github.com/Firm/app/releases", null, "github.com/firm"],
  ["https://news.ycombinator.com/item?id=1", "ann", "ycombinator.com/ann"],
])("%s by %s is of the origin %s", ([url, author, origin]) => {
  expect(originOf(url, author)).toBe(origin);
});

test("with no configuration the keyless sources are there, and nothing is started to say so", async () => {
  const started = [];
  const note = (_, channel) => started.push(channel);
  for (const channel of ["child_process", "net.client.socket", "undici:request:create"]) {
    subscribe(channel, note);
    onTestFinished(() => void unsubscribe(channel, note));
  }
  const { handlers, close } = openResearch({ servers: undefined, settings: {}, env: {}, cache: tmpdir() });
  const { output: survey } = await handlers.survey();
  await close();
  expect(started).toEqual([]);
  await once(spawn(process.execPath, ["--version"]), "exit");
  expect(started).toEqual(["child_process"]);
  expect(survey.sources.map(({ name }) => name)).toEqual([
    "exa",
    "tavily",
    "context7",
    "hackernews",
    "github",
    "feeds",
  ]);
  expect(survey.sources[0].reaches).toBe("mcp.exa.ai");
});
