// What test/stored holds is never made anew: it stands for what users have on their disks.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { JobRequest } from "@ideasmith/protocol";
import { expect } from "vitest";
import { NO_KEY, test } from "./fixture.ts";

const STORED = join(import.meta.dirname, "stored");
const PLACES = { runs: ".ideasmith/runs", discovery: ".factory/discovery", memory: "memory" };

test.for(readdirSync(STORED))(
  "a workspace in %s opens whole, and its unfinished run goes on",
  async (format, { box }) => {
    for (const [from, to] of Object.entries(PLACES))
      cpSync(join(STORED, format, from), join(box.folder, to), { recursive: true });
    const run = (...args) => box.run(args, { env: NO_KEY });
    const { runs } = (await run("runs", "--json")).json;
    const completed = runs.filter(({ status }) => status === "completed");
    expect(completed.map(({ kind }) => kind).sort()).toEqual(
      JobRequest.options.map(({ shape }) => shape.kind.value).sort(),
    );

    for (const { runId } of completed) {
      const { result } = JSON.parse(box.read(`${PLACES.runs}/${runId}.jsonl`).trim().split("\n").at(-1));
      const shown = await Promise.all(["--json", "--transcript", "--html"].map((flag) => run("show", runId, flag)));
      expect(shown[0].json).toMatchObject(
        JSON.parse(JSON.stringify(result, (key, value) => (key === "files" ? undefined : value))),
      );
      for (const { stdout } of shown) expect(stdout).toContain(runId);
    }
    expect((await run("ideas", "list", "--status", "rejected", "--json")).json.ideas).toHaveLength(1);
    expect((await box.run(["forge", "tool-shed", "--estimate"])).exit).toBe(0);

    const { runId, spend } = runs.find(({ status }) => status === "waiting");
    const { json } = await box.resume([runId, "--max-calls", "40"]);
    expect([json.status, json.spend.calls]).toEqual(["completed", spend.calls + box.model.calls.length]);
  },
);
