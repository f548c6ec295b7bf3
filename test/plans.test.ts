import { Seat } from "@ideasmith/protocol";
import { planFor, plannedCalls } from "@ideasmith/rubrics";
import { IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { clientIn } from "./client-fixture.ts";
import { furnish } from "./discovery-fixture.ts";
import { test } from "./fixture.ts";
import { storedScript } from "./stored-fixture.ts";

/** Each seat has a model of its own name, so the server sees which seat a call is made in. */
const models = Object.fromEntries(Seat.options.map((seat) => [seat, { model: `claude-${seat}` }]));
const sources = "hackernews";

const tally = (calls) =>
  calls.reduce((counts, [key, count]) => Object.assign(counts, { [key]: (counts[key] ?? 0) + count }), {});

test.for([
  { kind: "forge", idea: IDEA, panel: true },
  { kind: "forge", idea: IDEA, lite: true, note: "Landlords will refuse." },
  { kind: "forge", idea: IDEA, lite: true, research: true, sources },
  { kind: "forge", idea: IDEA, quick: true },
  { kind: "discover", sources },
  { kind: "discover", sources: "none" },
  { kind: "diagnose", idea: IDEA, sources },
  { kind: "run", idea: IDEA, lite: true, sources },
  { kind: "run", top: 2, lite: true, mode: "products", sources: "none" },
  { kind: "eval", controls: 1 },
  { kind: "eval", planted: 1, controls: 0, lite: true },
])("a machine makes the calls that its plan states: %j", async (request, { box }) => {
  furnish(box);
  box.model.script = storedScript;
  const prepared = await (await clientIn(box)).prepare({ ...request, models });
  expect((await (await prepared.start()).result()).status).toBe("completed");
  const { request: resolved } = prepared.preview;
  const calls = plannedCalls(resolved);
  const planned = tally(calls.map(({ kind, seat, count }) => [`${kind} on claude-${seat}`, count]));
  const made = tally(box.model.calls.map(({ kind, body }) => [`${kind} on ${body.model}`, 1]));
  if (planFor(resolved).isExact(resolved)) expect(made).toEqual(planned);
  expect(Object.keys(made).filter((key) => !(made[key] <= planned[key]))).toEqual([]);
  // These two are made only where there is something to check.
  const expected = calls.filter(({ kind, perhaps }) => !perhaps && !["duplicates", "concern-check"].includes(kind));
  expect(expected.filter(({ kind, seat }) => !made[`${kind} on claude-${seat}`])).toEqual([]);
});
