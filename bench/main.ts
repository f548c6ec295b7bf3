// `npm run bench -- NAME…` runs only those groups. It exits 1 if a target is missed.
import { cpus } from "node:os";
import { diagnosisFigures } from "./diagnosis.ts";
import { DISCOVERY_GROUPS } from "./discovery.ts";
import { forgeFigures, helpFigures } from "./forge.ts";
import type { Figure } from "./measure.ts";
import { pageFigures } from "./page.ts";
import { SWARM_GROUPS } from "./swarm.ts";

const GROUPS: Record<string, () => Promise<Figure[]>> = {
  help: helpFigures,
  forge: forgeFigures,
  ...SWARM_GROUPS,
  ...DISCOVERY_GROUPS,
  diagnose: diagnosisFigures,
  page: pageFigures,
};

function verdictOn({ value, atMost, atLeast }: Figure): string {
  if (atMost === undefined && atLeast === undefined) return "";
  const met = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? 0);
  if (!met) process.exitCode = 1;
  return ` [${met ? "met" : "MISSED"}: ${atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`}]`;
}

const named = process.argv.slice(2);
console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of named.length > 0 ? named : Object.keys(GROUPS)) {
  const group = GROUPS[name];
  if (!group) throw new Error(`There is no group "${name}". There are: ${Object.keys(GROUPS).join(", ")}.`);
  for (const figure of await group()) {
    console.log(
      `${figure.name}: ${Number(figure.value.toPrecision(4))}${figure.unit}${verdictOn(figure)} (${figure.detail})`,
    );
  }
}
