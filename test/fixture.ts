import { Sandbox } from "@ideasmith/testkit";
import { test as base } from "vitest";

/** Gives each test a sandbox of its own. */
export const test = base.extend<{ box: Sandbox }>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  box: async ({}, use) => {
    const box = await Sandbox.open();
    await use(box);
    await box.close();
  },
});

export const NO_KEY = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };

export const callsOf = (box, kind) => box.model.calls.filter((call) => call.kind === kind);

const never = () => new Promise(() => {});

export function gate() {
  let open: () => void;
  const opened = new Promise<undefined>((resolve) => {
    open = () => resolve(undefined);
  });
  return { open, opened };
}

/** Leaves the first call of this kind unanswered, and resolves when it comes. */
export function holdAt(box, kind) {
  return new Promise((reached) => {
    box.model.script = (call) => {
      if (call.kind !== kind) return undefined;
      box.model.script = () => undefined;
      reached(call);
      return never();
    };
  });
}

export function recordsIn(box) {
  return box
    .read(box.journal)
    .split("\n")
    .filter((line) => line.endsWith("}"))
    .map((line) => JSON.parse(line))
    .map(({ crc: _, ...record }) => record);
}

/** A report without what differs between two runs of one idea. */
export function substanceOf({ runId, date, spend, files, ...rest }) {
  return rest;
}
