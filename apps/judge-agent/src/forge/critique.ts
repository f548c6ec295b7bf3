import {
  briefing,
  CITING,
  citing,
  data,
  diagnosed,
  LANGUAGE_RULE,
  listByNumber,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
  sortedByNumber,
} from "@ideasmith/prompts";
import { Fate } from "@ideasmith/protocol";
import { z } from "zod";

const INSTRUCTIONS = `One variant of a founder's idea has survived a tournament of debates. You are its strongest fair critic, and the last before the founder spends money on it. A writer will answer you in one more edit.

Your objection is the gravest that you can find, whether or not anyone has raised it. Check above all what debaters overlook because their variants share it: whether anyone wants this enough to pay, whether the money adds up, how the first customers are reached, what happens when a rival copies it, what law or platform could stop it. Attack the text as it stands, and invent no facts.

You also get every criticism that the tournament produced. Many were aimed at other variants or at earlier wordings, so ask of each only whether it holds against the survivor:
- "answered": it would hold, but the survivor's design deals with it, if only by having dropped the part at fault. A reassurance does not count.
- "untouched": it concerns another design altogether.
- "open": it still holds, wholly or in part.
Criticisms that say the same thing get the same fate.

${LANGUAGE_RULE}

Reply with one JSON object:
- "objection": your best objection to the survivor, in two or three sentences: what fails, for whom, and why.
- "riskiestAssumption": the one unproven belief that would sink it if false, as one sentence that a test could refute.
- "criticisms": one entry for each, in their order, with its "number", one short sentence of "grounds", and its "fate".
- "intent": for each of "user", "problem", "mechanism" and "price", "kept" or "changed", comparing the survivor with the intent. Narrowing a part, or filling in one that was left open, keeps it.
${CITING}`;

const FATE = { grounds: prose(), fate: oneOf(Fate.shape.fate.options) };
const Kept = oneOf(["kept", "changed"]);

const Intent = z.object({ user: Kept, problem: Kept, mechanism: Kept, price: Kept });

const KNOWN =
  "These were known before the tournament. If the survivor leaves one open, and above all the founder's own objection, it may be your objection.";

export const critiqueQuestion: QuestionFor<"critique"> = ({ brief, text, criticisms }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [data("the survivor", text), ...diagnosed(brief, KNOWN), numbered("criticisms", criticisms)],
    schema: citing(
      z.object({
        objection: prose(),
        riskiestAssumption: prose(),
        criticisms: listByNumber(criticisms.length, FATE),
        intent: Intent,
      }),
      brief,
    ),
    resolve: ({ criticisms: byNumber, findings, ...rest }) => ({
      ...rest,
      cites: findings,
      fates: sortedByNumber(byNumber),
    }),
  });
