import {
  briefing,
  citing,
  citingRule,
  diagnosed,
  KNOWLEDGE_RULE,
  LANGUAGE_RULE,
  listByNumber,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
  sortedByNumber,
  versionData,
} from "@ideasmith/prompts";
import { Fate } from "@ideasmith/protocol";
import { z } from "zod";
import { IntentReply } from "./intent.ts";

const INSTRUCTIONS = `One variant of a founder's idea has survived a tournament of debates. You are its strongest fair critic, and the last before the founder spends money on it. A writer will then write the best version afresh.

The adviser assessed the founder's idea, and the survivor may be another business. So assess it anew. Who already sells this to these buyers, and who tried? Do the sums at this founder's real pace of selling. What law or platform could stop it? Has it become a job, or left behind what this founder knows and cares about? What would someone who has worked in this trade for ten years see at once? What do the founder's own words and figures show that everyone has missed? Where it has left the adviser's suggestion, say what it has lost by that, and what it has gained.

${KNOWLEDGE_RULE}

You also get every criticism from the tournament. Give each a fate:
- "answered": it was aimed at the survivor, whose design now deals with it. A reassurance does not count.
- "untouched": it concerns another design. Most of those aimed at a loser do.
- "open": it holds against the survivor, wholly or in part.

${LANGUAGE_RULE}

Reply with one JSON object:
- "objection": your gravest objection to the survivor, whether or not anyone has raised it, with the names and the sums that carry it. Then what else is wrong or missing, and any better move. About 180 words in all.
- "riskiestAssumption": the one unproven belief that would sink it if false, as one sentence that a test could refute.
- "criticisms": one entry for each, in their order, with its "number", one short sentence of "grounds" (empty if it is untouched), and its "fate".
- "intent": for each of "user", "problem", "mechanism" and "price", "kept" or "changed", comparing the survivor with the intent. Narrowing a part, or filling in one that was left open, keeps it.`;

const FATE = { grounds: z.string().trim(), fate: oneOf(Fate.shape.fate.options) };

const KNOWN =
  "These were known before the tournament. If the survivor leaves one open, and above all the founder's own objection, it may be your objection.";

export const critiqueQuestion: QuestionFor<"critique"> = ({ brief, survivor, criticisms }) =>
  question({
    instructions: INSTRUCTIONS + citingRule(brief),
    briefing: briefing(brief),
    material: [
      ...versionData("the survivor", survivor),
      ...diagnosed(brief, KNOWN),
      numbered(
        "criticisms",
        criticisms.map(({ text, ofSurvivor }) => `(Of ${ofSurvivor ? "the survivor" : "a loser"}) ${text}`),
      ),
    ],
    schema: citing(
      z.object({
        objection: prose(),
        riskiestAssumption: prose(),
        criticisms: listByNumber(criticisms.length, FATE),
        intent: IntentReply,
      }),
      brief,
    ),
    resolve: ({ criticisms: byNumber, findings, ...rest }) => ({
      ...rest,
      cites: findings,
      fates: sortedByNumber(byNumber),
    }),
  });
