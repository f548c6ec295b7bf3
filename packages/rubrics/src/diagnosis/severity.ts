import type { DiagnosisReport, Weakness } from "@ideasmith/protocol";
import { listed } from "../text/segments.ts";
import { DIMENSIONS } from "./dimensions.ts";
import { KILLER } from "./totals.ts";
import { WEAK } from "./weakness.ts";

type Classed = Pick<Weakness, "dimension" | "score" | "root_cause_type">;

const below =
  (limit: number) =>
  ({ score }: Classed): boolean =>
    score !== null && score < limit;

export const isKiller = below(KILLER);
export const isStructural = ({ root_cause_type }: Classed): boolean => root_cause_type === "structural";
export const isGap = ({ root_cause_type }: Classed): boolean => root_cause_type === "knowledge-gap";
export const isAddressable = (weakness: Classed): boolean => !isStructural(weakness) && !isGap(weakness);

interface Clause {
  says: string;
  /** The weaknesses that it is about, and how many it takes. */
  about: Classed[];
  takes: number;
}

function clausesOf(weak: readonly Classed[]): Record<"fatal" | "major", Clause[]> {
  const structural = weak.filter(isStructural);
  const reach = weak.filter(({ dimension }) => dimension === "demand" || dimension === "distribution");
  const onlyTied = reach.every(({ score }) => score !== null && score >= WEAK);
  return {
    fatal: [
      { says: `A structural weakness is below ${KILLER}`, about: structural.filter(isKiller), takes: 1 },
      { says: `Two structural weaknesses are below ${WEAK}`, about: structural.filter(below(WEAK)), takes: 2 },
      { says: "Demand and distribution are both weak", about: onlyTied ? [] : reach, takes: 2 },
    ],
    major: [
      { says: `A structural weakness is below ${WEAK}`, about: structural.filter(below(WEAK)), takes: 1 },
      {
        says: `Two addressable or situational weaknesses are below ${WEAK}`,
        about: weak.filter(isAddressable).filter(below(WEAK)),
        takes: 2,
      },
      { says: `A dimension is a killer, below ${KILLER}`, about: weak.filter(isKiller), takes: 1 },
    ],
  };
}

const named = (weak: readonly Classed[]): string =>
  listed(weak.map(({ dimension, score }) => `${DIMENSIONS[dimension].name} (${score ?? "no score"})`));

export function severityOf(
  weak: readonly Classed[],
): Pick<DiagnosisReport, "overall_weakness_severity" | "severity_rationale" | "provisional"> {
  const clauses = clausesOf(weak);
  for (const severity of ["fatal", "major"] as const) {
    const holding = clauses[severity].filter(({ about, takes }) => about.length >= takes);
    if (holding.length === 0) continue;
    return {
      overall_weakness_severity: severity,
      severity_rationale: holding.map(({ says, about }) => `${says}: ${named(about)}.`).join(" "),
      provisional: severity === "fatal" && holding.every(({ about }) => about.some(isGap)),
    };
  }
  const rationale = weak.length > 0 ? `No fatal or major clause holds for ${named(weak)}.` : "No dimension is weak.";
  return { overall_weakness_severity: "minor", severity_rationale: rationale, provisional: false };
}

/** Whether the chain stops here. */
export const isFatal = ({ overall_weakness_severity, provisional }: ReturnType<typeof severityOf>): boolean =>
  overall_weakness_severity === "fatal" && !provisional;
