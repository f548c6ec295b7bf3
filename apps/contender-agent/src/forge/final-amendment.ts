import {
  briefing,
  data,
  diagnosed,
  directionText,
  itemAt,
  numbered,
  pointer,
  prose,
  type QuestionFor,
  question,
  versionData,
} from "@ideasmith/prompts";
import { z } from "zod";
import {
  BEST_VERSION_RULES,
  BUSINESS_FIELDS,
  BusinessReply,
  IDEA_LIMIT,
  IDEA_RULES,
  NOTES_FIELD,
} from "./writing-rules.ts";

const INSTRUCTIONS = `Several versions of a founder's idea have been written, attacked and judged. You have read it all, and now write the best version afresh. The founder will act on your text, and sees none of the rest.

The survivor is evidence, not an order. Debates punish a familiar design, whose faults are known, and spare a novel one, whose faults are not. So ask what the arguments really proved about who pays, how much, and how they are reached, and take the best part of any version. Then write the business that you would put your own money in. It must still be one simple offer.

${BEST_VERSION_RULES}

${IDEA_RULES}

Reply with one JSON object:
${NOTES_FIELD}
- "change": in one or two sentences, how your version differs from the survivor, and why. Do not say "I".
- "text": the best version, in about 100 words.
${BUSINESS_FIELDS}
- "answered": the numbers of the objections that do not arise in your version.
- "openRisks": what could still kill it, gravest first: every other objection, with those that say the same thing merged, and any risk that you have brought in. Leave out what concerns only a design that you have dropped. Each has "risk", one sentence, and "covers", the numbers that it stands for.
- "riskiestAssumption": the one unproven belief that would sink your version if false.`;

const KNOWN = "These were known before the tournament. Do not bring back one that the survivor has mended.";

export const finalAmendmentQuestion: QuestionFor<"final-amendment"> = ({ brief, survivor, losers, objections }) => {
  const quote = (numbers: number[]): string[] => numbers.map((n) => itemAt(objections, n).text);
  const shown = objections.map(({ text, openBecause }) =>
    openBecause ? `${text} Still open because: ${openBecause}` : text,
  );
  return question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [
      ...losers.map((loser) => data("a version that lost", directionText(loser))),
      ...versionData("the survivor", survivor),
      ...diagnosed(brief, KNOWN),
      numbered("objections to the survivor", shown),
    ],
    schema: z.object({
      notes: z.array(prose()),
      change: prose(),
      text: prose(),
      business: BusinessReply,
      answered: z.array(pointer(objections)),
      openRisks: z.array(z.object({ risk: prose(), covers: z.array(pointer(objections)) })),
      riskiestAssumption: prose(),
    }),
    limit: IDEA_LIMIT,
    resolve: ({ notes: _, ...reply }) => ({
      ...reply,
      answered: quote(reply.answered),
      openRisks: reply.openRisks.map(({ risk, covers }) => ({ risk, covers: quote(covers) })),
    }),
  });
};
