import type { Assessment, Citation, Fact, Translation } from "@ideasmith/protocol";
import { type Say, speaking } from "@ideasmith/rubrics";
import { type Block, heading, type Item, labelled, labelledList, list, paragraph } from "../blocks.ts";

/** With a link to its source, or the source's title where it has no address. */
export function sourcedItem(text: string, source: Citation | undefined): Item {
  return source?.url ? { text, link: source.url } : { text: `${text} (${source?.title})` };
}

export function factItem({ text, basis, source }: Fact, say: Say): Item {
  if (basis === "sourced") return sourcedItem(text, source);
  const link = source?.url ?? undefined;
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
  ];
}
