import {
  LANGUAGE_RULE,
  numbered,
  oneOf,
  pointedTo,
  pointer,
  type QuestionFor,
  question,
  subjectBriefing,
  unlinkedProse,
} from "@ideasmith/prompts";
import { Pivot, PivotType } from "@ideasmith/protocol";
import { z } from "zod";

const INSTRUCTIONS = `A diagnosis has found weaknesses in a founder's idea that a change could mend. You offer two or three pivots, of which the founder will take at most one.

A pivot changes one or two variables, such as the audience, the price or the channel, and leaves the rest. It answers a listed weakness at its cause; a new feature or "better marketing" does not. One marked "situational" comes from the founder's present time, money or audience, so answer it with a change that needs less of those. Answer no weakness that is not listed. If strengths are listed, each pivot keeps one of them whole. Make the pivots differ in the variable that they change, and word whatever the facts do not show as an assumption.

${LANGUAGE_RULE}

Reply with one JSON object. "pivots" is a list, the most promising first, and each has:
- "addresses": the numbers of the weaknesses that it answers.
- "type": "audience", "problem", "mechanism", "pricing", "channel" or "scope".
- "variables": the one or two things that change, in a word or two each.
- "change": from what to what, so exactly that the founder could act on it tomorrow. Check that its figures add up.
- "description": the idea after the change, in one sentence.
- "evidence": the numbers of up to four facts that speak for it, or an empty list.
- "tradeOffs": what it gives up, or makes worse.
- "effort" to try it: "low" (days), "medium" (weeks) or "high" (months).
- "keeps", if strengths are listed: the number of the one that it keeps.`;

const texts = (items: { text: string }[]): string[] => items.map(({ text }) => text);

export const pivotsQuestion: QuestionFor<"pivots"> = ({ weaknesses, strengths, facts, ...subject }) => {
  const pivot = z.object({
    addresses: z.array(pointer(weaknesses)).min(1).max(6),
    type: oneOf(PivotType.options),
    variables: z.array(unlinkedProse()).min(1).max(2),
    change: unlinkedProse(),
    description: unlinkedProse(),
    evidence: z.array(pointer(facts)).max(4),
    tradeOffs: unlinkedProse(),
    effort: oneOf(Pivot.shape.effort_level.options),
  });
  const proposal = strengths.length > 0 ? pivot.extend({ keeps: pointer(strengths) }) : pivot;
  const toPivot = (proposed: z.infer<typeof pivot> & { keeps?: number }): Pivot => ({
    pivot_type: proposed.type,
    description: proposed.description,
    specific_change: proposed.change,
    variables_changed: proposed.variables,
    addresses: pointedTo(weaknesses, proposed.addresses).map(({ dimension }) => dimension),
    keeps: strengths[(proposed.keeps ?? 0) - 1]?.dimension ?? null,
    evidence: pointedTo(facts, proposed.evidence),
    trade_offs: proposed.tradeOffs,
    effort_level: proposed.effort,
  });
  return question({
    instructions: INSTRUCTIONS,
    briefing: subjectBriefing(subject),
    material: [
      numbered("weaknesses to mend", texts(weaknesses)),
      ...(strengths.length > 0 ? [numbered("strengths", texts(strengths))] : []),
      numbered("facts", facts),
    ],
    schema: z.object({ pivots: z.array(proposal).min(2).max(3) }),
    resolve: ({ pivots }) => ({ pivots: pivots.map(toPivot) }),
  });
};
