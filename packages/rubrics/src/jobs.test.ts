import { JOB_SCHEMAS } from "@ideasmith/protocol";
import { expect, test } from "vitest";
import { plannedCalls } from "./estimate.ts";
import { planFor, resolveRequest, TASKS } from "./jobs.ts";
import { sum } from "./lists.ts";

const idea = "An idea";

const TABLES = {
  forge: {
    Full: { idea },
    Lite: { idea, lite: true },
    "Full, with a panel": { idea, panel: true },
    "Lite, with research": { idea, lite: true, research: true },
  },
  diagnose: { "With research": { idea } },
  discover: { "With research": {}, "With no source": { sources: "none" } },
  run: { "From an idea, lite": { idea, lite: true }, "From a discovery, lite": { lite: true } },
  eval: { "One planted idea, lite": { planted: 1, lite: true } },
};

function tableOf(kind, cases) {
  const requests = Object.values(cases).map((input) => resolveRequest({ kind, ...input }));
  const columns = requests.map(plannedCalls);
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const count = (calls, task) => sum(calls.map((one) => (task === undefined || one.kind === task ? one.count : 0)));
  const seatsOf = (task) => [...new Set(columns.flat().flatMap((one) => (one.kind === task ? one.seat : [])))];
  return [
    row(["Task", "What it does", "Seat", ...Object.keys(cases)]),
    `|${"---|".repeat(3 + columns.length)}`,
    ...[...new Set(columns.flat().map((one) => one.kind))].map((task) =>
      row([`\`${task}\``, TASKS[task].label, seatsOf(task).join(", "), ...columns.map((calls) => count(calls, task))]),
    ),
    row([
      "**All**",
      "",
      "",
      ...requests.map((one, n) => `${planFor(one).isExact(one) ? "" : "at most "}${count(columns[n])}`),
    ]),
  ].join("\n");
}

test("the manual's tables of calls are those of the plans", async () => {
  expect(Object.keys(TABLES).sort()).toEqual(Object.keys(JOB_SCHEMAS).sort());
  const page = [
    "# The calls that each job makes",
    "To see the calls and the cost of your own job, add `--estimate` to its command. These tables are for an empty workspace, and leave out repairs and lookups.",
    "They are generated from each job's plan. After changing one, run `npm run test:unit -- --update`.",
    ...Object.entries(TABLES).flatMap(([kind, cases]) => [`## \`${kind}\``, tableOf(kind, cases)]),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../../docs/calls.md");
});

test("a chain's pivots are priced on the writer's model", () => {
  const pivots = plannedCalls(resolveRequest({ kind: "run", sources: "none" })).filter(({ kind }) => kind === "pivots");
  expect(pivots.map(({ seat }) => seat)).toEqual(["contender"]);
});
