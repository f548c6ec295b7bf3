import { expect } from "vitest";
import { parse } from "yaml";
import {
  EXPORT,
  FEATURES,
  filesUnder,
  furnish,
  issuesOpened,
  proposing,
  searchesOf,
  TOKEN,
} from "./discovery-fixture.ts";
import { callsOf, test } from "./fixture.ts";

test("an idea that customers back gets a brief, and a rival's move opens one issue with no personal detail", async ({
  box,
}) => {
  furnish(box);
  proposing(box, EXPORT, 8);
  const { json, stderr } = await box.discover(FEATURES, TOKEN);
  expect(json.ideas).toMatchObject([
    {
      slug: "csv-export",
      kind: "feature",
      route: "brief",
      urgent: true,
      composite: 0.785,
      scores: { evidenceStrength: 0.7 },
    },
  ]);
  expect(stderr).toContain("Urgent: CSV export");
  const brief = box.read(".factory/discovery/briefs/feature-billy-csv-export.md");
  expect(parse(brief.split("---\n")[1])).toEqual({
    ...{
      document_type: "idea-brief",
      idea_type: "feature",
      product_name: "Billy",
      idea_title: "CSV export",
      source: "competitive",
    },
    ...{ composite_score: 0.785, status: "proposed", created: json.date, discovery_run: json.runId },
  });
  expect(brief.match(/^## /gm)).toHaveLength(8);

  await box.run(["resume"], TOKEN);
  box.web.issues.push({
    html_url: "https://github.com/me/billy/issues/1",
    title: "Export please",
    user: { login: "new" },
  });
  expect((await box.discover(FEATURES, TOKEN)).json.rescored).toMatchObject([{ slug: "csv-export", urgent: true }]);
  expect(issuesOpened(box).map(({ path, body }) => [path, body.title])).toEqual([
    ["/github/repos/me/billy/issues", "Urgent: CSV export"],
  ]);
  const sent = JSON.stringify([
    box.web.requests.map(({ query, body }) => [String(query), body]),
    box.model.calls.map(({ prompt }) => prompt),
  ]);
  expect(sent).not.toMatch(/Zelda|Quux|private\.example/);
  expect(callsOf(box, "search-plan")[0].prompt).not.toContain("needs an export");
  expect(JSON.stringify(filesUnder(box, "."))).not.toContain(TOKEN.env.GITHUB_TOKEN);
});

test("a killed run repeats no finished search, and opens no second issue", async ({ box }) => {
  furnish(box);
  const first = box.start(["discover", ...FEATURES, "--yes"], TOKEN);
  proposing(
    box,
    EXPORT,
    8,
    ({ kind, time }) => void (kind === "second-source" && time === 1 && first.process.kill("SIGKILL")),
  );
  expect((await first.done).exit).toBeNull();

  const second = box.start(["resume", "--yes"], TOKEN);
  box.web.script = ({ method, path, body }) => {
    if (method !== "POST" || !path.endsWith("/issues")) return undefined;
    box.web.issues.push({ ...body, html_url: "https://github.com/me/billy/issues/7" });
    second.process.kill("SIGKILL");
    return { status: 201, body: {} };
  };
  expect((await second.done).exit).toBeNull();
  expect((await box.resume([], TOKEN)).json.ideas[0].urgent).toBe(true);
  const queries = searchesOf(box).map(({ query }) => query.get("query"));
  expect([issuesOpened(box).length, new Set(queries).size]).toEqual([1, queries.length]);
});

test("a failed source is reported verbatim to the terminal, the report and the webhook, and the others go on", async ({
  box,
}) => {
  furnish(box, `notification: { channel: webhook, webhook_url: "${box.web.url}/webhook" }`);
  box.web.script = ({ path }) =>
    path === "/hn/search" ? { status: 429, body: "Slow <b>down</b>, friend" } : undefined;
  const { json, stderr } = await box.discover(FEATURES);
  expect([json.liveResearch, json.toolErrors]).toEqual([
    true,
    [{ source: "hackernews", message: expect.stringContaining("429: Slow <b>down</b>, friend") }],
  ]);
  const hooks = box.web.requests.filter(({ path, body }) => path === "/webhook" && body.key.startsWith("failed/"));
  expect(hooks).toHaveLength(1);
  for (const text of [stderr, box.read(json.files[0]), box.read(json.files[2]), hooks[0].body.text])
    expect(text).toContain("Slow <b>down</b>, friend");
  expect(json.findings.map(({ basis }) => basis).sort()).toEqual(["customers", "watch"]);
  expect(json.warnings.join()).toContain("the discussions of me/billy");
});
