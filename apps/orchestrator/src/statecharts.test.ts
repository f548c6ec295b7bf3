import { expect, test } from "vitest";
import { chainMachine } from "./chain/chain-machine.ts";
import { ideaMachine } from "./chain/idea-machine.ts";
import { diagnosisMachine } from "./diagnosis/diagnosis-machine.ts";
import { discoveryMachine } from "./discovery/discovery-machine.ts";
import { evalMachine } from "./eval/eval-machine.ts";
import { trialMachine } from "./eval/trial-machine.ts";
import { forgeMachine } from "./forge/forge-machine.ts";
import { matchMachine } from "./forge/match-machine.ts";
import { tournamentMachine } from "./forge/tournament-machine.ts";
import { intakeMachine } from "./intake-machine.ts";

function mermaidOf(machine) {
  const lines = Object.values(machine.states).flatMap((state) => [
    ...(state.description ? [`${state.key}: ${state.key}, which ${state.description}`] : []),
    ...[...[...state.transitions.values()].flat(), ...(state.always ?? [])].flatMap(({ target, guard }) =>
      target ? `${state.key} --> ${target[0].key}${guard ? `: ${guard}` : ""}` : [],
    ),
    ...(state.type === "final" ? [`${state.key} --> [*]`] : []),
  ]);
  return [
    "```mermaid",
    "stateDiagram-v2",
    ...[`[*] --> ${machine.config.initial}`, ...lines].map((line) => `  ${line}`),
    "```",
  ].join("\n");
}

test("the statecharts in the docs are those of the machines", async () => {
  const page = [
    "# Statecharts",
    "Each chart shows where a job branches, waits for a person or fans out. A straight line of calls is one state.",
    "They are generated from the machines in `apps/orchestrator`. After changing one, run `npm run test:unit -- --update`.",
    ...[
      ["Intake", intakeMachine],
      ["Forge", forgeMachine],
      ["Tournament", tournamentMachine],
      ["Match", matchMachine],
      ["Discovery", discoveryMachine],
      ["Diagnosis", diagnosisMachine],
      ["The chain", chainMachine],
      ["One idea in the chain", ideaMachine],
      ["Evaluation", evalMachine],
      ["One idea in an evaluation", trialMachine],
    ].flatMap(([title, machine]) => [`## ${title}`, mermaidOf(machine)]),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../../docs/statecharts.md");
});
