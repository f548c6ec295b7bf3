import type { Dimension, Finding, ForgeEvidence } from "@ideasmith/protocol";
import {
  distinctErrors,
  findingsForAForge,
  methodOf,
  passagesOf,
  RESEARCHABLE,
  required,
  sendable,
} from "@ideasmith/rubrics";
import { gather, type MarketEvidence } from "../research/market-research.ts";
import { runQueries, surveySources } from "../research/research-steps.ts";
import { assess } from "./assessment-step.ts";
import { briefOf, type ForgeContext } from "./forge-context.ts";

type Gained = Promise<Partial<ForgeContext>>;

const NO_EVIDENCE: ForgeEvidence = { findings: [], weaknesses: [], pivots: [] };

function gatherOn(forge: ForgeContext, idea: string, id: string, dimensions: Dimension[]): Promise<MarketEvidence> {
  const writtenFrom = forge.evidence?.findings ?? [];
  const { language } = briefOf(forge);
  return gather({ ...forge, idea, writtenFrom, language, searched: [], findings: [] }, id, dimensions);
}

const withFindings = ({ evidence = NO_EVIDENCE }: ForgeContext, more: Finding[], most: number): ForgeEvidence => ({
  ...evidence,
  findings: [...evidence.findings, ...more].slice(-most),
});

/** The evidence that a diagnosis would gather, after any that the forge was given. */
async function research(forge: ForgeContext): Gained {
  const { sources, failures } = await surveySources(forge);
  const gathered = await gatherOn({ ...forge, sources }, forge.seed, "evidence", RESEARCHABLE);
  return {
    sources,
    evidence: withFindings(forge, findingsForAForge(gathered.findings), 30),
    toolErrors: distinctErrors([...failures, ...gathered.failures]),
  };
}

/** Side by side, so that the assessment does not wait for any source. */
export async function assessAndResearch(forge: ForgeContext): Gained {
  return Object.assign({}, ...(await Promise.all([assess(forge), research(forge)])));
}

const PASSAGES_FOR_A_FACT = 3;

/** One search for each recalled fact, for as long as the budgets last. */
export async function checkFacts({ effects, sources, budget, assessed, toolErrors = [] }: ForgeContext): Gained {
  const { assessment, translation } = required(assessed, "the assessment");
  const recalled = assessment.facts.filter(({ basis }) => basis === "recalled");
  const queries = recalled.flatMap(
    ({ name, text }) =>
      budget.oneSearch(sources, { question: sendable(text, 350), keywords: sendable(name, 80) }) ?? [],
  );
  const answers = await runQueries(effects, "facts", queries);
  const passages = passagesOf(
    answers.map((answer) => ({
      passages: answer.passages.filter(({ secondHand }) => !secondHand).slice(0, PASSAGES_FOR_A_FACT),
    })),
  );
  const input = { facts: recalled.map(({ text }) => text), passages };
  const checked = passages[0] && (await effects.perform("fact-check", { kind: "fact-check", input, fallback: null }));
  const facts = assessment.facts.map((fact) => ({ ...fact, ...checked?.checks[recalled.indexOf(fact)] }));
  return {
    assessed: { assessment: { ...assessment, facts }, translation },
    toolErrors: distinctErrors([...toolErrors, ...methodOf(answers).failures]),
  };
}

/** The best version is often another business, with other rivals. Earlier findings keep their numbers. */
export async function researchRivals(forge: ForgeContext): Gained {
  const { text, stage } = required(forge.best, "the best version");
  if (forge.sources.length === 0 || stage === "seed") return {};
  const { findings, failures } = await gatherOn(forge, text, "rivals", ["competition"]);
  return {
    evidence: withFindings(forge, findingsForAForge(findings), 40),
    toolErrors: distinctErrors([...(forge.toolErrors ?? []), ...failures]),
  };
}
