import { rmSync } from "node:fs";
import { join } from "node:path";
import { JobRequest } from "@ideasmith/protocol";
import { expect } from "vitest";
import { WIRING } from "../apps/ideasmith/src/wiring.ts";
import { clientIn, countByKind } from "./client-fixture.ts";
import { filesUnder, furnish } from "./discovery-fixture.ts";
import { NO_KEY, test } from "./fixture.ts";
import { answeredIn, restore, STORED_RUNS, storedScript } from "./stored-fixture.ts";

const KINDS = JobRequest.options.map(({ shape }) => shape.kind.value).sort();
const endingIn = (type) => STORED_RUNS.filter(({ end }) => end.type === type);

test.for(["finished", "waiting"])("there is a stored run of every kind that is %s", (type) => {
  expect([...new Set(endingIn(type).map(({ kind }) => kind))].sort()).toEqual(KINDS);
});

test.for(endingIn("finished"))("a finished $kind run opens as it was made", async ({ runId, end }, { box }) => {
  restore(box);
  const show = (flag) => box.run(["show", runId, flag], { env: NO_KEY });
  const shown = await Promise.all(["--json", "--transcript", "--html"].map(show));
  expect(shown[0].json.files.length).toBeGreaterThan(0);
  for (const file of shown[0].json.files) expect(box.read(file)).not.toBe("");
  expect(shown[0].json).toMatchObject(
    JSON.parse(JSON.stringify(end.result, (key, value) => (key === "files" ? undefined : value))),
  );
  for (const { stdout } of shown) expect(stdout).toContain(runId);
});

test("its ideas open with one slug each, and neither opening nor resuming writes a second copy", async ({ box }) => {
  restore(box);
  const client = await clientIn(box);
  const before = { ...filesUnder(box, "idea-forge-runs"), ...filesUnder(box, "memory"), ...filesUnder(box) };
  const known = () => client.ideas.list().ideas;
  const own = known().filter(({ discovered }) => !discovered);
  expect(Object.fromEntries(own.map(({ slug, events }) => [slug, events.map(({ kind }) => kind)]))).toEqual({
    "tool-shed": ["forge"],
    "voice-quotes": ["diagnose"],
    "bike-repair": ["diagnose", "forge"],
    shed: [],
  });
  expect(
    known()
      .flatMap(({ discovered }) => discovered?.status ?? [])
      .sort()
      .join(),
  ).toMatch(/^approved,(proposed,){6}rejected$/);

  for (const { runId } of endingIn("finished")) await (await client.resume(runId)).result();
  expect({ ...filesUnder(box, "idea-forge-runs"), ...filesUnder(box, "memory"), ...filesUnder(box) }).toEqual(before);
  expect((await client.runs.prune(0)).kept).toEqual([]);

  // Teams commit the history, so what was found goes into it only with a new result for that idea.
  const ledger = ".factory/discovery/ledger.jsonl";
  const added = () => box.read(ledger).slice(before[ledger].length).trim().split(/\n+/).map(JSON.parse);
  await client.ideas.review(known()[0].slug, { status: "deferred" });
  await (await client.start({ kind: "forge", slug: "tool-shed", lite: true, maxUsd: 9 })).result();
  expect(box.read(ledger).startsWith(before[ledger])).toBe(true);
  expect(added().map(({ type, idea }) => idea?.slug ?? type)).toEqual(["decision", "tool-shed", "tool-shed"]);
  rmSync(join(box.folder, "idea-forge-runs"), { recursive: true });
  expect(client.ideas.find("tool-shed").id).toBe(own.find(({ slug }) => slug === "tool-shed").id);
});

/** The fake web had another port when the runs were made. */
function countingLookups(lookups) {
  return {
    ...WIRING,
    agents(...given) {
      const wired = WIRING.agents(...given);
      const { handlers } = wired.agents.find(({ role }) => role === "research");
      const { lookup } = handlers;
      handlers.lookup = (input, ...rest) => {
        lookups.push({ kind: "lookup" });
        const source = wired.research.survey.sources.find(({ name }) => name === input.source.name);
        return lookup({ ...input, source }, ...rest);
      };
      return wired;
    },
  };
}

/** Format 1 wrote its variants without an assessment, so neither they nor what rests on them fit today's plan. */
const OF_A_TOURNAMENT =
  /^(variant|opening|rebuttal|reading|carry-forward|critique|final-amendment|\w+-check|pick|review|revision|comparison)$/;

const withoutTournament = (calls) => countByKind(calls.filter(({ kind }) => !OF_A_TOURNAMENT.test(kind)));

test.for(STORED_RUNS)(
  "$kind run $runId, cut after each record, asks again for nothing but a tournament",
  async ({ runId, lines, records, end }, { box }) => {
    restore(box);
    furnish(box);
    box.model.script = storedScript;
    const lookups = [];
    async function resumeAfter(count) {
      const client = await clientIn(box, {}, countingLookups(lookups));
      box.write(`.ideasmith/runs/${runId}.jsonl`, lines.slice(0, count).join(""));
      box.model.calls.length = lookups.length = 0;
      const options = { maxCalls: 500, maxUsd: 100, force: true };
      const prepared = await client.prepareResume(runId, options);
      let result = await (await prepared.start()).result();
      if (["vague", "several"].includes(result.reason)) result = await (await client.resume(runId, options)).result();
      // Its driver may still be waiting for the disk, and would remember the journal that the next cut replaces.
      await client.close();
      const hasVariant = answeredIn(records.slice(0, count)).some(({ kind }) => kind === "variant");
      expect([count, prepared.estimate.redo !== undefined, result.status]).toEqual([count, hasVariant, "completed"]);
      return withoutTournament([...box.model.calls, ...lookups]);
    }

    const whole = await resumeAfter(1);
    const last = lines.length - Number(end.type === "finished");
    const drawn = records.findIndex(({ note }) => note?.kind === "draw");
    for (let count = 2; count <= last; count++) {
      // Every cut within the bracket leaves the same to do, so a few stand for all.
      if (drawn > 0 && count > drawn && count < last && count % 10 > 0) continue;
      const stored = withoutTournament(answeredIn(records.slice(0, count)));
      const lacking = Object.entries(whole).map(([kind, calls]) => [kind, calls - (stored[kind] ?? 0)]);
      expect([count, await resumeAfter(count)]).toEqual([count, Object.fromEntries(lacking.filter(([, n]) => n > 0))]);
    }
  },
);
