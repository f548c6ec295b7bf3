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
    new RegExp(`forge +${second.runId} +as given: small; best version: test`),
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

test("an idea follows its renamed folder, and a stranger's folder of the old name gets none of its files", async ({
  box,
}) => {
  const { client, job } = await jobsIn(box);
  const { runId } = await job("diagnose", { idea: IDEA });
  renameSync(join(box.folder, "memory/ideas/tool-shed"), join(box.folder, "memory/ideas/renamed"));
  box.write("memory/ideas/tool-shed/idea.md", "Something else entirely.");
  await client.resume(runId);
  expect(Object.keys(filesUnder(box, "memory/ideas/tool-shed"))).toEqual(["memory/ideas/tool-shed/idea.md"]);
  expect([kindsIn(client, "renamed"), kindsIn(client, "tool-shed")]).toEqual([["diagnose"], []]);
});

test("a colleague's idea of the same slug does not get my folder", async ({ box }) => {
  const { client, job, forge } = await jobsIn(box);
  await forge({ idea: `${IDEA}, as a colleague has it` });
  const theirs = box.read(HISTORY);
  for (const folder of [".factory", "idea-forge-runs"]) rmSync(join(box.folder, folder), { recursive: true });
  await job("diagnose", { idea: IDEA });
  box.write(HISTORY, theirs + box.read(HISTORY));
  expect([kindsIn(client, "tool-shed"), kindsIn(client, "tool-shed-2")]).toEqual([["diagnose"], ["forge"]]);
});

test("a folder outside the usual places is found again by its slug", async ({ box }) => {
  const { client, job } = await jobsIn(box);
  shelve(box, [70, 70, 70, 70, 70, 20], "docs/elsewhere");
  for (const slug of ["docs/elsewhere", "elsewhere"]) await job("diagnose", { slug });
  expect(client.ideas.list().ideas).toMatchObject([{ slug: "elsewhere", folder: "docs/elsewhere", events: [{}, {}] }]);
});

test("an id of only digits is not taken for a phone number", async ({ box }) => {
  const { client, forge } = await jobsIn(box);
  box.write("memory/ideas/shed-3769/idea.md", IDEA);
  expect(client.ideas.find("shed-3769").id).toMatch(/^\d+$/);
  expect((await forge({ slug: "shed-3769" })).slug).toBe("shed-3769");
});

test("a history that cannot be read stops a forge before it is paid for", async ({ box }) => {
  box.write(HISTORY, '{"type":"outcome","format":99}\n');
  await expect((await jobsIn(box)).forge({ idea: IDEA })).rejects.toMatchObject({ code: "newer-format" });
  expect(box.model.calls).toEqual([]);
});

test("a note on a decision passes the privacy gate", async ({ box }) => {
  const { client, job } = await jobsIn(box);
  const { ideas } = await job("discover");
  await client.ideas.review(ideas[0].slug, { status: "rejected", note: "Ask bob@corp.example" });
  expect(box.read(HISTORY)).toContain('"note":"Ask [email]"');
});

test("the go-ahead says when a run passes over a hardened text, or will begin another idea", async ({ box }) => {
  const { job, forge } = await jobsIn(box);
  await job("diagnose", { idea: IDEA });
  const { runId } = await forge({ slug: "tool-shed" });
  const goAhead = async (...words) => (await box.run([...words, "--estimate"])).stdout.replace(/\s+/g, " ");
  expect(await goAhead("forge", "tool-shed")).toContain(`Run ${runId} has forged tool-shed already.`);
  expect(await goAhead("diagnose", IDEA)).toContain("New scores get a new slug and folder.");
});

test("two diagnoses of one slug at the same time leave it one idea", async ({ box }) => {
  const { client, forge } = await jobsIn(box);
  const { slug } = await forge({ idea: IDEA });
  const prepare = () => client.prepare({ kind: "diagnose", slug, sources: "none" });
  for (const prepared of [await prepare(), await prepare()]) await (await prepared.start()).result();
  expect([client.ideas.list().ideas.length, kindsIn(client, slug)]).toEqual([1, ["forge", "diagnose", "diagnose"]]);
});

test("a deleted folder comes back with its idea, whichever of its diagnoses is resumed", async ({ box }) => {
  const { client, job, forge } = await jobsIn(box);
  shelve(box, [70, 70, 70, 70, 70, 20], "memory/ideas/shed");
  const { runId, idea } = await job("diagnose", { slug: "shed" });
  rmSync(join(box.folder, "memory"), { recursive: true });
  await client.resume(runId);
  expect((await forge({ slug: "shed" })).seed).toBe(idea);
});
