import { dataIn, IDEA, kill } from "@ideasmith/testkit";
import { expect } from "vitest";
import { shelve } from "./diagnosis-fixture.ts";
import { searchesOf } from "./discovery-fixture.ts";
import { callsOf } from "./fixture.ts";
import { test } from "./swarm-fixture.ts";

const RUN = ["run", "--lite", "--sources", "hackernews", "--yes", "--json"];
const ONE_IN_EACH_STAGE = ["rating", "root-cause", "critique"];

/** Monetization is weak on two sources, so that every stage has work. `onCall` sees the first call of each kind. */
function scripted(box, onCall = () => undefined) {
  const seen = new Set();
  box.model.script = async ({ kind, prompt, usual }) => {
    if (!seen.has(kind) && seen.add(kind)) await onCall(kind);
    if (kind === "findings") return { reply: { findings: [{ ...usual.findings[0], sentences: [1, 4] }] } };
    return kind === "dimension-score"
      ? { reply: { score: prompt.includes("monetization: What") ? 30 : 70 } }
      : undefined;
  };
}

const repeatedIn = (box) => box.model.calls.filter(({ time }) => time > 1).map(({ kind }) => kind);
const repeatedSearches = (box) =>
  searchesOf(box).length - new Set(searchesOf(box).map(({ query }) => query.get("query"))).size;

test("an idea's weaknesses and findings reach the forge, and one memo sums it up", async ({ box }) => {
  scripted(box);
  const { json: estimate } = await box.run([...RUN, IDEA, "--estimate"]);
  const { json } = await box.run([...RUN, IDEA]);
  const [{ diagnosis, forge }] = json.ideas;
  expect([json.discovery, json.spend.calls, json.spend.calls <= estimate.calls]).toEqual([
    null,
    diagnosis.spend.calls + forge.spend.calls,
    true,
  ]);
  const [finding] = forge.evidence.findings;
  for (const kind of ["variant", "opening", "rebuttal", "critique"])
    expect(dataIn(callsOf(box, kind)[0].prompt, "research findings")).toContain(finding.claim);
  for (const kind of ["variant", "critique"])
    expect(dataIn(callsOf(box, kind)[0].prompt, "known weaknesses")).toContain("monetization (30, addressable)");
  expect(dataIn(callsOf(box, "variant")[0].prompt, "suggested pivots")).toContain(
    diagnosis.pivot_options[0].description,
  );
  expect(forge.gauntlet.weaknesses.map(({ fate }) => fate)).toEqual(["partly", "unknown"]);
  expect(dataIn(callsOf(box, "concern-check")[0].prompt, "versions to check")).toContain(forge.result.idea);
  expect(box.read(forge.files[0])).toMatch(
    new RegExp(`Opening of .*\\s+- \\*\\*Source:\\*\\* “${finding.sources[0].quote}”`),
  );

  const memo = box.read(json.files[0]);
  expect(memo.match(/^## .*/gm).join()).toMatch(/best version.*The numbers.*What to do now.*Sources/);
  expect(memo).toContain(`**The diagnosis:** ${forge.memo.onDiagnosis}`);
  for (const kind of ["assessment", "memo"])
    expect(dataIn(callsOf(box, kind)[0].prompt, "a diagnosis from research")).toContain("61");
  expect(box.read(forge.files[0])).toContain("monetization (30, addressable):** Partly answered");
  expect((await box.resume()).json.files).toEqual(json.files);
});

test("a chain's diagnosis and its forge have one founder", async ({ box }) => {
  await box.run(["run", IDEA, "--quick", "--sources", "none", "--founder", "A caretaker of ten blocks.", "--yes"]);
  for (const kind of ["dimension-score", "assessment", "memo"])
    expect(callsOf(box, kind).at(-1).prompt).toContain("A caretaker of ten blocks.");
});

test("a fatal diagnosis spends nothing on a forge, unless it is forced", async ({ box }) => {
  shelve(box, [70, 70, 20, 70, 70, 70]);
  const flags = [...RUN, "shed", "--cause", "monetization=structural"];
  const { json, exit } = await box.run(flags);
  expect([exit, json.ideas[0].forge, box.model.calls.map(({ kind }) => kind)]).toEqual([0, null, ["root-cause"]]);
  expect(box.read(json.files[0])).toMatch(/^# .*\s+\*\*FATAL:.*Drop it/);
  expect((await box.run([...flags, "--force"])).json.ideas[0].forge.status).toBe("completed");
});

test("a chain waits for a person's choice with its report written, and, killed in each stage, repeats no finished call", async ({
  box,
}) => {
  let running = box.start([...RUN, "--focus", "plumbers"]);
  scripted(box, (kind) => ONE_IN_EACH_STAGE.includes(kind) && kill(running.process));
  const again = async (...flags) => {
    running = box.start(["resume", "--yes", "--json", ...flags]);
    return running.done;
  };
  expect((await running.done).exit).toBeNull();
  const waiting = await again();
  expect([waiting.exit, waiting.json.ideas.length]).toEqual([3, 4]);
  expect(box.read(/evidence: (\S+)/.exec(waiting.stderr)[1])).toContain("# Discovery");
  expect([(await again("--pick", "2")).exit, (await again()).exit]).toEqual([null, null]);

  const { json } = await again();
  expect(json.ideas).toMatchObject([
    { diagnosis: { idea_slug: json.discovery.ideas[1].slug }, forge: { status: "completed" } },
  ]);
  expect([repeatedIn(box), repeatedSearches(box)]).toEqual([ONE_IN_EACH_STAGE, 0]);
});

test("in the swarm, a published chain survives the death of its orchestrator and its judge in each stage", async ({
  box,
  swarm,
}) => {
  let { orchestrator, judge } = await swarm.startAll();
  await swarm.start("research");
  let replaced = Promise.resolve();
  const replace = async () => {
    await Promise.all([kill(orchestrator.process), kill(judge.process)]);
    [orchestrator, judge] = await Promise.all([swarm.start("orchestrator"), swarm.start("judge")]);
  };
  scripted(box, (kind) => {
    if (ONE_IN_EACH_STAGE.includes(kind)) replaced = replaced.then(replace);
    return replaced;
  });
  await swarm.publish({
    id: "c1",
    kind: "run",
    focus: "plumbers",
    top: 1,
    lite: true,
    sources: "hackernews",
    maxUsd: 20,
  });
  const { result } = await swarm.record("c1", "finished");
  expect(box.read(`published/${result.files[0]}`)).toContain("What to do now");
  expect([repeatedIn(box), repeatedSearches(box)]).toEqual([ONE_IN_EACH_STAGE, 0]);
});

test("--top takes the best ideas without asking, and keeps their files apart", async ({ box }) => {
  const { json } = await box.run([...RUN, "--top", "2", "--sources", "none"]);
  expect(json.ideas.map(({ diagnosis }) => diagnosis.idea_slug)).toEqual(
    json.discovery.ideas.slice(0, 2).map(({ slug }) => slug),
  );
  expect(new Set(json.ideas.map(({ forge }) => forge.files[0])).size).toBe(2);
});

test("a forge takes a diagnosed idea, its own research, or an earlier result with the founder's objection", async ({
  box,
}) => {
  shelve(box, [70, 70, 30, 70, 70, 70]);
  await box.run(["diagnose", "shed", "--sources", "none", "--yes"]);
  const forge = async (...args) => (await box.run(["forge", "--lite", "--yes", "--json", ...args])).json;
  expect((await forge("shed", "--estimate")).calls).toBe(30);
  const first = await forge("shed", "--research", "--sources", "hackernews", "--constraint", "No app");
  expect(first).toMatchObject({
    seed: "A shared tool shed for apartment blocks.",
    evidence: { findings: { length: 6 }, pivots: { length: 2 } },
    gauntlet: { weaknesses: { length: 1 } },
  });

  const second = await forge("--from", first.runId, "--note", "Landlords will refuse.");
  expect([second.seed, second.constraints, second.evidence.findings]).toEqual([
    first.result.idea,
    ["No app"],
    first.evidence.findings,
  ]);
  expect(second.gauntlet.weaknesses[0]).toMatchObject({ text: "Landlords will refuse.", fate: "partly" });
  expect(dataIn(callsOf(box, "variant").at(-1).prompt, "known weaknesses")).toContain("Landlords will refuse.");
});
