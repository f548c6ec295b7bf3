import type { Assessment, Fact, Translation } from "@ideasmith/protocol";
import { type Say, speaking } from "@ideasmith/rubrics";
import { type Block, heading, type Item, labelled, labelledList, list, paragraph } from "../blocks.ts";

export function factItem({ text, basis, source }: Fact, say: Say): Item {
  const link = source?.url ?? undefined;
  if (basis === "sourced") return link ? { text, link } : { text: `${text} (${source?.title})` };
  return { text: `${text} (${say(basis)}${source ? `: “${source.quote}”` : ""})`, link };
}

export function assessmentBlocks({
  assessment,
  translation,
}: {
  assessment: Assessment;
  translation?: Translation | undefined;
}): Block[] {
  const { verdict, reason, killers, sums, facts, freeAlternative, worthKeeping } = assessment;
  const say = speaking(translation);
  return [
    heading(2, say("firstLook")),
    labelled(say("asGiven"), `${say(verdict)} ${reason}`),
    labelledList({
      [say("killers")]: killers.join(" "),
      [say("sums")]: sums,
      [say("freeAlternative")]: freeAlternative,
      [say("worthKeeping")]: worthKeeping,
      [say("assumed")]: assessment.assumed,
    }),
    list(facts.map((fact) => factItem(fact, say))),
    heading(3, say("firstAnswer")),
    ...assessment.advice.map(paragraph),
    paragraph(say("unchecked")),
  ];
}
