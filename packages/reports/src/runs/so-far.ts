import { notesOf, type RunState } from "@ideasmith/protocol";
import { outputsOf, verificationOf } from "@ideasmith/rubrics";
import { type Block, labelled, list, quote, section } from "../blocks.ts";
import { diagnosisBlocks } from "../diagnosis/report.ts";
import { citationItem } from "../findings.ts";

function forgedSoFar(state: RunState): Block[] {
  const latest = <Output>(outputs: { output: Output }[]): Output | undefined => outputs.at(-1)?.output;
  const [match] = notesOf(state, "match").sort((a, b) => b.match.match - a.match.match);
  const leading = latest(outputsOf(state, "final-amendment"))?.text ?? match?.match.carryForward.after;
  if (!leading)
    return section(
      "The variants so far",
      outputsOf(state, "variant").map(({ output }) => quote(output.text)),
    );
  const critique = latest(outputsOf(state, "critique"));
  return section("The leading text so far", [
    quote(leading),
    ...(critique
      ? [
          labelled("The critic's objection", critique.objection),
          labelled("The riskiest assumption", critique.riskiestAssumption),
        ]
      : []),
  ]);
}

function researchedSoFar(state: RunState): Block[] {
  const ideas = outputsOf(state, "ideas").flatMap(({ output }) => output.ideas);
  const claims = outputsOf(state, "findings").flatMap(({ output }) => output.claims);
  return [
    ...section(
      "The ideas so far, not yet scored",
      ideas.map(({ pitch }) => labelled(pitch.title, `${pitch.solution} ${pitch.problem}`)),
    ),
    ...section(
      "The scores so far",
      outputsOf(state, "dimension-score").map(({ output }) =>
        labelled(String(output.score ?? "Not known"), output.rationale),
      ),
    ),
    ...section(
      "The weaknesses so far",
      outputsOf(state, "root-cause").map(({ output }) => labelled(output.cause, output.description)),
    ),
    ...section(
      "The findings so far",
      claims.flatMap((claim) => [
        labelled(verificationOf(claim), claim.claim),
        list(claim.sources.slice(0, 1).map(citationItem)),
      ]),
    ),
  ];
}

export function taskResults(state: RunState): Block[] {
  const diagnoses = notesOf(state, "diagnosed").flatMap(({ report }) => diagnosisBlocks(report));
  return [...(diagnoses.length > 0 ? diagnoses : researchedSoFar(state)), ...forgedSoFar(state)];
}
