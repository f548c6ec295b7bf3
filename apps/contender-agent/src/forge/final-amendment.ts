import {
  briefing,
  data,
  diagnosed,
  itemAt,
  numbered,
  pointer,
  prose,
  type QuestionFor,
  question,
} from "@ideasmith/prompts";
import { z } from "zod";
import { AMENDMENT_FIELDS, AMENDMENT_LIMIT, AmendmentReply, answeredEarlier } from "./carry-forward.ts";
import { EDITING_RULES, IDEA_RULES } from "./writing-rules.ts";

const INSTRUCTIONS = `A founder's idea has won a tournament of debates, and a critic has listed the objections that still stand. You make the last edit. The founder will act on your text, your list of risks and your test.

Answer objection 1, the gravest, if an edit can. Answer others only where the same edit or a cut does so. They may quote an earlier wording or another variant, so go by the critic's reason why each is still open. Some objections are facts about the world that no wording can settle: leave those as open risks, and do not paper over them.

${EDITING_RULES}

${IDEA_RULES}

Then design the cheapest test of the riskiest assumption, for the idea as you have amended it. It must be something that the founder can start this week without building the product, that watches what people do or pay and not what they say, and that can fail.

Reply with one JSON object:
${AMENDMENT_FIELDS}
- "answered": the numbers of the objections that your text now fully answers.
- "openRisks": every other objection, and what remains of any that you answered in part, gravest first, with those that say the same thing merged. Add any risk that your own edit brings. Each has "risk", one sentence about your amended idea, and "covers", the numbers that it stands for.
- "riskiestAssumption": the critic's, reworded only as far as your edit requires.
- "cheapestTest": "what" to do; "withWhom", and where to find them; "howMany" of them; "days" that it takes, a whole number; its "cost" in money and hours; and "stopIf", the measured result at which to give the idea up.`;

const Test = z.object({
  what: prose(),
  withWhom: prose(),
  howMany: prose(),
  days: z.int().min(1).max(365),
  cost: prose(),
  stopIf: prose(),
});

export const finalAmendmentQuestion: QuestionFor<"final-amendment"> = (input) => {
  const { brief, text, absorbed, objections, riskiestAssumption } = input;
  const quote = (numbers: number[]): string[] => numbers.map((n) => itemAt(objections, n).text);
  const shown = objections.map(({ text, openBecause }) =>
    openBecause ? `${text} Still open because: ${openBecause}` : text,
  );
  return question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [
      data("the winning text", text),
      ...answeredEarlier(absorbed),
      ...diagnosed(brief, "These were known before the tournament. Do not bring back one that the text has mended."),
      numbered("objections", shown),
      data("the riskiest assumption", riskiestAssumption),
    ],
    schema: AmendmentReply.extend({
      answered: z.array(pointer(objections)),
      openRisks: z.array(z.object({ risk: prose(), covers: z.array(pointer(objections)) })),
      riskiestAssumption: prose(),
      cheapestTest: Test,
    }),
    limit: AMENDMENT_LIMIT,
    resolve: (reply) => ({
      ...reply,
      answered: quote(reply.answered),
      openRisks: reply.openRisks.map(({ risk, covers }) => ({ risk, covers: quote(covers) })),
    }),
  });
};
