import { dataIn, listFor } from "@ideasmith/testkit";
import { expect } from "vitest";
import { EXPORT, FEATURES, furnish, proposing } from "./discovery-fixture.ts";
import { callsOf, test } from "./fixture.ts";

const REWORDED = { ...EXPORT, title: "Spreadsheet download" };
const confirming = ({ kind, prompt }) =>
  kind === "duplicates"
    ? { reply: { pairs: listFor(prompt, "pairs to compare", () => ({ verdict: "same" })) } }
    : undefined;
const ideas = async (box, ...args) => (await box.run(["ideas", ...args, "--json"])).json;

test("an idea is not proposed twice, and a rejected one returns only with a source that it lacked", async ({ box }) => {
  proposing(box, [EXPORT, REWORDED], 6, confirming);
  expect((await box.discover()).json).toMatchObject({
    ideas: [{ slug: "csv-export" }],
    duplicates: [{ sameAs: "csv-export", where: "this-run" }],
  });
  proposing(box, REWORDED, 6, confirming);
  expect((await box.discover()).json).toMatchObject({
    ideas: [],
    duplicates: [{ where: "earlier" }],
    rescored: [{ slug: "csv-export" }],
    backlog: [{ slug: "csv-export" }],
  });

  await ideas(box, "reject", "csv-export", "--note", "Not ours");
  expect(box.read(".factory/STATE.md")).not.toContain("csv-export");
  expect((await box.discover()).json).toMatchObject({ ideas: [], rescored: [], duplicates: [{ where: "rejected" }] });

  const usual = box.web.search;
  box.web.search = (query) => usual(`${query} anew`);
  const { json } = await box.discover(["--refresh"]);
  expect(json.ideas).toMatchObject([{ slug: "csv-export", before: { status: "rejected" }, newSources: { length: 1 } }]);
  expect(box.read(json.files[0])).toMatch(
    new RegExp(`You rejected this before.*\\s+.*${json.ideas[0].newSources[0].url.split("=")[1]}`),
  );
  expect((await ideas(box, "list")).ideas).toMatchObject([
    { slug: "csv-export", status: "proposed", scores: { evidenceStrength: 0.4 } },
  ]);
});

test("what the product already plans is no new idea, unless the judge finds it different", async ({ box }) => {
  furnish(box);
  box.write("TODO.md", "- Export invoices to a spreadsheet");
  proposing(box, EXPORT, 6, confirming);
  expect((await box.discover(FEATURES)).json).toMatchObject({
    ideas: [],
    duplicates: [{ where: "product", sameAs: "Export invoices to a spreadsheet" }],
  });
  proposing(box, EXPORT, 6);
  expect((await box.discover(FEATURES)).json.ideas).toHaveLength(1);
});

test("an imported idea has evidence 0.3, twenty are scored again with new evidence first, and one is promoted", async ({
  box,
}) => {
  furnish(box);
  const scores = (score) => ({
    value: score,
    feasibility: score,
    alignment: score,
    novelty: score,
    timeCriticality: score,
    effort: score,
  });
  const others = Array.from({ length: 25 }, (_, n) => ({ title: `Other ${n}`, product: "Billy", scores: scores(0.7) }));
  box.write("old.json", JSON.stringify([...others, { ...EXPORT, product: "Billy", scores: scores(0.1) }]));
  expect((await ideas(box, "import", "old.json")).ideas.at(-1)).toMatchObject({
    route: "registry",
    composite: 0.13,
    scores: { evidenceStrength: 0.3 },
  });
  expect((await ideas(box, "import", "old.json")).known).toBe(26);

  proposing(box, REWORDED, 8, confirming);
  const { json } = await box.discover(FEATURES);
  expect([json.ideas, json.rescored.length]).toEqual([[], 20]);
  expect(
    dataIn(callsOf(box, "rating").find(({ prompt }) => prompt.includes("Spreadsheet")).prompt, "idea 1 to score"),
  ).toContain("Spreadsheet download");
  expect(json.rescored[0]).toMatchObject({ slug: "csv-export", route: "brief", before: { route: "registry" } });
  expect(json.rescored[1].scores.evidenceStrength).toBe(0.3);
  expect(json.files).toContain(".factory/discovery/briefs/feature-billy-csv-export.md");
  expect(box.read(".factory/STATE.md").match(/^- /gm)).toHaveLength(10);
});

test("a decision is a record and a file, and leaves a person's own text alone", async ({ box }) => {
  const state = "\ufeff# État\r\n\r\n## Product Backlog\r\n- Mine\r\n\r\n## Notes\r\nKeep.";
  box.write(".factory/STATE.md", state);
  box.write(
    "templates/idea-brief-template.md",
    "---\nx: 1\n---\n# Brief: [Title]\n\n## The Problem\n[Describe it]\n\n## Legal review\nAsk legal about {{idea_title}}.\n",
  );
  proposing(box, { ...EXPORT, title: "../Ex|port: <b>#1</b>" }, 8);
  const [{ slug, eligible }] = (await box.discover()).json.ideas;
  expect([slug, eligible, box.read(".factory/STATE.md").replace(/<!--[\s\S]*-->\r\n\r\n/, "")]).toEqual([
    "ex-port-b-1-b",
    true,
    state,
  ]);

  const [brief] = (await ideas(box, "brief", slug)).files;
  expect(box.read(brief)).toMatch(
    /status: proposed[\s\S]*# Brief: \.\.\/Ex\\\|port[\s\S]*## The Problem\n\nAccountants retype invoices.\n\n## Legal review\nAsk legal about \.\./,
  );
  box.write(brief, `${box.read(brief)}My note.`);
  const { files } = await ideas(box, "approve", slug);
  expect(box.read(files[0])).toMatch(/document_type: product-handover[\s\S]*status: approved/);
  expect(box.read(brief)).toMatch(/status: approved[\s\S]*My note\.$/);
  expect(JSON.parse(box.read(".factory/discovery/ledger.jsonl").trim().split("\n").at(-1))).toMatchObject({
    type: "decision",
    slug,
    status: "approved",
    file: files[0],
  });

  box.write(".factory/discovery/ledger.jsonl", `${box.read(".factory/discovery/ledger.jsonl")}{"type":"deci`);
  await ideas(box, "defer", slug);
  expect([(await ideas(box, "show", slug)).status, box.read(files[0]).includes("status: deferred")]).toEqual([
    "deferred",
    true,
  ]);
  expect(await ideas(box, "approve", "ex-port")).toMatchObject({
    status: "rejected",
    hint: expect.stringContaining(slug),
  });
});

test("a finding against an idea is shown to its judge and its reader, and adds no evidence", async ({ box }) => {
  proposing(box, { ...EXPORT, findings: [1], against: [2] }, 6, ({ kind, usual }) => {
    const contrary = { ...usual.findings?.[0], sentences: [4], claim: "Nobody would pay." };
    return kind === "findings" ? { reply: { findings: [usual.findings[0], contrary] } } : undefined;
  });
  const { json } = await box.discover();
  expect(json.ideas).toMatchObject([{ against: [{ claim: "Nobody would pay." }], scores: { evidenceStrength: 0.3 } }]);
  expect(callsOf(box, "rating")[0].prompt).toContain("Against it: Nobody would pay.");
  expect(box.read(json.files[0])).toContain("**Against it:** Nobody would pay.");
});
