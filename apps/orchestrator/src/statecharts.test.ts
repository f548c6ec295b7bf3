import { expect, test } from "vitest";
import { chainMachine } from "./chain/chain-machine.ts";
import { ideaMachine } from "./chain/idea-machine.ts";
import { diagnosisMachine } from "./diagnosis/diagnosis-machine.ts";
import { discoveryMachine } from "./discovery/discovery-machine.ts";
import { evalMachine } from "./eval/eval-machine.ts";
import { trialMachine } from "./eval/trial-machine.ts";
import { forgeMachine } from "./forge/forge-machine.ts";
import { matchMachine } from "./forge/match-machine.ts";

function mermaidOf(machine) {
  const lines = Object.values(machine.states).flatMap((state) => [
    ...[...[...state.transitions.values()].flat(), ...(state.always ?? [])].map(({ target, guard, eventType }) => {
      const label = guard ?? (eventType.startsWith("xstate.") ? "" : eventType);
      return `${state.key} --> ${(target?.[0] ?? state).key}${label && `: ${label}`}`;
    }),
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
    "Generated from the machines in `apps/orchestrator`. After changing one, run `npm test -- statecharts --update`.",
    "## Forge",
    "The tournament starts a match as soon as its two entrants exist.",
    mermaidOf(forgeMachine),
    "## Match",
    mermaidOf(matchMachine),
    "## Discovery",
    "Each stage works on all products and segments at once.",
    mermaidOf(discoveryMachine),
    "## Diagnosis",
    mermaidOf(diagnosisMachine),
    "## The chain",
    "It invokes the discovery machine, and then one of the following for each chosen idea.",
    mermaidOf(chainMachine),
    "## One idea in the chain",
    mermaidOf(ideaMachine),
    "## Evaluation",
    mermaidOf(evalMachine),
    "## One idea in an evaluation",
    mermaidOf(trialMachine),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../../docs/statecharts.md");
});
