import type { Assessment, BlindBrief, Brief, Business, Fact, Version } from "@ideasmith/protocol";
import { data, numbered } from "./data.ts";

/** Each on a line of its own, which nothing in it can leave. */
const fieldLines = (fields: Record<string, string>): string =>
  Object.entries(fields)
    .flatMap(([name, text]) => (text ? `${name}: ${text.replace(/\s+/g, " ")}` : []))
    .join("\n");

const businessLines = ({ payer, price, channel, growth }: Business): string =>
  fieldLines({ "Who pays": payer, Price: price, "How they are reached": channel, "How it grows": growth });

export const businessData = (name: string, business: Business | undefined): string[] =>
  business ? [data(`${name}, as a business`, businessLines(business))] : [];

export const versionData = (name: string, { text, business }: Version): string[] => [
  data(name, text),
  ...businessData(name, business),
];

export const versionText = ({ text, business }: Version): string =>
  business ? `${text}\n${businessLines(business)}` : text;

/** A version that was tried, with what was said against it. */
export const directionText = (direction: Version & { criticisms: string[] }): string =>
  [versionText(direction), ...direction.criticisms.map((text) => fieldLines({ Against: text }))].join("\n");

export function factText({ text, basis, source }: Fact): string {
  if (basis === "contradicted") return `${text} (Not so, by a source: ${source?.quote})`;
  return basis === "sourced" ? `${text} (A source bears this out.)` : text;
}

function assessmentData(assessment: Assessment): string {
  const { verdict, reason, killers, sums, facts, freeAlternative, worthKeeping } = assessment;
  const lines = fieldLines({
    Verdict: `${verdict}. ${reason}`,
    "What kills it": killers.join(" "),
    "Rough sums": sums,
    "Rivals, precedents and law, from memory": facts.map(factText).join(" "),
    "The free alternative": freeAlternative,
    "Worth keeping": worthKeeping,
    "The whole answer, with the adviser's suggestion and test": assessment.advice.join(" "),
    "Assumed of the founder": assessment.assumed,
  });
  return data("an adviser's assessment of the founder's idea", lines);
}

export function blindBriefing({ founder, constraints, language }: BlindBrief): string[] {
  return [
    ...(founder ? [data("the founder", founder)] : []),
    ...(constraints.length > 0 ? [numbered("constraints", constraints)] : []),
    data("language", language),
  ];
}

const FINDINGS_RULE = "Each research finding has a source. It outranks anyone's memory, but only as far as it goes.";

/** What the founder and research have shown. */
export function evidenceData({ evidence, figures = {} }: Brief): string[] {
  const findings = evidence?.findings ?? [];
  const own = Object.entries(figures).map(([name, { likely }]) => `${name}: ${likely}`);
  return [
    ...(own.length > 0 ? [data("the founder's own figures, which outrank any guess", own.join("\n"))] : []),
    ...(findings.length > 0 ? [numbered("research findings", findings), FINDINGS_RULE] : []),
  ];
}

export function briefing(brief: Brief): string[] {
  const { intent, assessment } = brief;
  const parts = Object.entries(intent).map(([part, value]) => `${part}: ${value || "(left open)"}`);
  return [
    data("the founder's idea", brief.seed),
    data("intent", parts.join("\n")),
    ...evidenceData(brief),
    ...(assessment ? [assessmentData(assessment)] : []),
    ...blindBriefing(brief),
  ];
}
