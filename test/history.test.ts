import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dataIn, IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { clientIn } from "./client-fixture.ts";
import { shelve } from "./diagnosis-fixture.ts";
import { filesUnder } from "./discovery-fixture.ts";
import { callsOf, test } from "./fixture.ts";

const HISTORY = ".factory/discovery/ledger.jsonl";

async function jobsIn(box) {
  const client = await clientIn(box);
  const job = async (kind, request) => (await client.start({ kind, sources: "none", maxUsd: 50, ...request })).result();
  return { client, job, forge: (request) => job("forge", { lite: true, ...request }) };
}

const kindsIn = (client, slug) => client.ideas.find(slug).events.map(({ kind }) => kind);

test("a forged idea gets a slug, and every later job on it joins its one history", async ({ box }) => {
  const { client, job, forge } = await jobsIn(box);
  const first = await forge({ idea: IDEA });
  const second = await forge({ slug: first.slug });
  const third = await forge({ from: second.runId });
  const diagnosis = await job("diagnose", { slug: first.slug });
  expect([first.slug, second.seed, diagnosis.idea]).toEqual(["tool-shed", first.result.idea, third.result.idea]);
  expect(client.ideas.list().ideas).toMatchObject([
    { slug: "tool-shed", folder: "memory/ideas/tool-shed", versions: [IDEA, second.seed, third.seed, diagnosis.idea] },
  ]);
  expect(kindsIn(client, "tool-shed")).toEqual(["forge", "forge", "forge", "diagnose"]);
  expect((await box.run(["ideas", "show", "tool-shed"])).stdout).toMatch(
    new RegExp(`forge +${second.runId} +hardened`),
  );
  expect((await box.run(["ideas", "list"])).stdout).toMatch(/tool-shed +diagnose/);
});

test("a discovered idea keeps its id through a chain, a review and another forge", async ({ box }) => {
  const { client, job, forge } = await jobsIn(box);
  const {
    ideas: [{ diagnosis, forge: forged }],
  } = await job("run", { top: 1, lite: true });
  const slug = diagnosis.idea_slug;
  await client.ideas.review(slug, { status: "approved" });
  box.write(`memory/ideas/${slug}/idea.md`, "The founder's own new words for it.");
  expect([forged.slug, (await forge({ slug })).slug]).toEqual([slug, slug]);
  expect(dataIn(callsOf(box, "intake").at(-1).prompt, "the founder's idea")).toContain("own new words");
  expect(kindsIn(client, slug)).toEqual(["discover", "diagnose", "forge", "decision", "forge"]);
});

test("ideas that get one name at the same time get a slug and files each, and none takes a folder's", async ({
  box,
}) => {
  shelve(box, [70, 70, 70, 70, 70, 70], "memory/ideas/tool-shed");
  const forged = await Promise.all(
    [1, 2, 3].map(async (n) => (await box.run(["forge", `${IDEA}, take ${n}`, "--lite", "--yes", "--json"])).json),
  );
  expect(forged.map(({ slug }) => slug).sort()).toEqual(["tool-shed-2", "tool-shed-3", "tool-shed-4"]);
  for (const { runId, files } of forged) expect(box.read(files[0])).toContain(runId);
});

test("a report is its run's because the history says so, whatever a person has done to its text", async ({ box }) => {
  const { client, forge } = await jobsIn(box);
  const { runId, files } = await forge({ idea: IDEA });
  const transcript = box.read(files[0]);
  box.write(files[1], "My own notes.");
  rmSync(join(box.folder, files[0]));
  await client.resume(runId);
  expect(filesUnder(box, "idea-forge-runs")).toEqual({ [files[0]]: transcript, [files[1]]: "My own notes." });
});

test("two branches that gave one slug to two ideas merge into two ideas, each with its own decision", async ({
  box,
}) => {
  const { client } = await jobsIn(box);
  const scores = { value: 0.5, feasibility: 0.5, alignment: 0.5, novelty: 0.5, timeCriticality: 0.5, effort: 0.5 };
  const branches = [];
  for (const [product, status] of [
    ["Billy", "approved"],
    ["Milly", "rejected"],
  ]) {
    box.write("ideas.json", JSON.stringify([{ title: "Export", product, scores }]));
    await client.ideas.import("ideas.json");
    await client.ideas.review("export", { status });
    branches.push(box.read(HISTORY));
    renameSync(join(box.folder, ".factory"), join(box.folder, product));
  }
  box.write(HISTORY, `<<<<<<< ours\n${branches[0]}=======\n${branches[1]}>>>>>>> theirs\n`);
  expect(client.ideas.list()).toMatchObject({
    damage: [],
    ideas: [
      { slug: "export", discovered: { product: "Billy", status: "approved" } },
      { slug: "export-2", discovered: { product: "Milly", status: "rejected" } },
    ],
  });
});

test("a history that came with a repository cannot send a report elsewhere", async ({ box }) => {
  const { client, forge } = await jobsIn(box);
  const { runId, files } = await forge({ idea: IDEA });
  box.write(HISTORY, box.read(HISTORY).replace(files[0], "idea-forge-runs/../elsewhere.md"));
  await expect(client.resume(runId)).rejects.toThrow(`Line 1 of ${HISTORY} cannot be read`);
  expect(() => box.read("elsewhere.md")).toThrow();
  expect((await box.run(["show", runId, "--json"])).json.status).toBe("completed");
});
