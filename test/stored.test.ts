import { JobRequest } from "@ideasmith/protocol";
import { expect } from "vitest";
import { NO_KEY, test } from "./fixture.ts";
import { answeredIn, restore, STORED_RUNS } from "./stored-fixture.ts";

const KINDS = JobRequest.options.map(({ shape }) => shape.kind.value).sort();
const endingIn = (type) => STORED_RUNS.filter(({ end }) => end.type === type);

test.for(["finished", "waiting"])("there is a stored run of every kind that is %s", (type) => {
  expect([...new Set(endingIn(type).map(({ kind }) => kind))].sort()).toEqual(KINDS);
});

test.for(endingIn("finished"))("a finished $kind run opens as it was made", async ({ runId, end }, { box }) => {
  restore(box);
  const show = (flag) => box.run(["show", runId, flag], { env: NO_KEY });
  const shown = await Promise.all(["--json", "--transcript", "--html"].map(show));
  expect(shown[0].json).toMatchObject(
    JSON.parse(JSON.stringify(end.result, (key, value) => (key === "files" ? undefined : value))),
  );
  for (const { stdout } of shown) expect(stdout).toContain(runId);
});

test("a paused forge makes only the calls that it lacks", async ({ box }) => {
  restore(box);
  const { runId, records } = STORED_RUNS.find(({ kind, end }) => kind === "forge" && end.reason === "cap");
  const { json } = await box.resume([runId, "--max-calls", "80"]);
  expect([json.status, json.spend.calls, box.model.calls.length]).toEqual(["completed", 26, 26 - answeredIn(records)]);
});
