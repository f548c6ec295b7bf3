import { notesOf, type RunState } from "@ideasmith/protocol";
import { outputsOf, type TaskKind, type TaskOutput, verificationOf } from "@ideasmith/rubrics";
import { type Block, labelled, labelledList, list, quote, section } from "../blocks.ts";
import { diagnosisBlocks } from "../diagnosis/report.ts";
import { citationItem } from "../findings.ts";
import { assessmentBlocks } from "../forge/assessment.ts";
import { businessList } from "../forge/result.ts";

/** A section with some blocks for each result of one kind of task. */
function sectionOn<Kind extends TaskKind>(
  state: RunState,
  kind: Kind,
  title: string,
  show: (output: TaskOutput<Kind>) => Block | Block[],
): Block[] {
  const blocks = outputsOf(state, kind).flatMap(({ output }) => show(output));
  return section(title, blocks);
}

function forgedSoFar(state: RunState): Block[] {
  const [match] = notesOf(state, "match").sort((a, b) => b.match.match - a.match.match);
  const [written] = [...outputsOf(state, "final-amendment").slice(-1), ...outputsOf(state, "quick-version")];
  const leading = written?.output.text ?? match?.match.carryForward.after;
  if (!leading) return sectionOn(state, "variant", "The variants so far", ({ text }) => quote(text));
  const { objection, riskiestAssumption } = outputsOf(state, "critique").at(-1)?.output ?? {};
  const critique = labelledList({ "The critic's objection": objection, "The riskiest assumption": riskiestAssumption });
  return section("The leading text so far", [quote(leading), businessList(written?.output.business), critique]);
}

const researchedSoFar = (state: RunState): Block[] => [
  ...sectionOn(state, "ideas", "The ideas so far, not yet scored", ({ ideas }) =>
    ideas.map(({ pitch }) => labelled(pitch.title, `${pitch.solution} ${pitch.problem}`)),
  ),
  ...sectionOn(state, "dimension-score", "The scores so far", ({ score, rationale }) =>
    labelled(String(score ?? "Not known"), rationale),
  ),
  ...sectionOn(state, "root-cause", "The weaknesses so far", ({ cause, description }) => labelled(cause, description)),
  ...sectionOn(state, "findings", "The findings so far", ({ claims }) =>
    claims.flatMap((one) => [
      labelled(verificationOf(one), one.claim),
      list(one.sources.slice(0, 1).map(citationItem)),
    ]),
  ),
];

export function taskResults(state: RunState): Block[] {
  const diagnoses = notesOf(state, "diagnosed").flatMap(({ report }) => diagnosisBlocks(report));
  return [
    ...(diagnoses.length > 0 ? diagnoses : researchedSoFar(state)),
    ...notesOf(state, "assessed").flatMap(assessmentBlocks),
    ...forgedSoFar(state),
  ];
}
