import {
  briefing,
  data,
  LANGUAGE_RULE,
  listByNumber,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
  sortedByNumber,
} from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `Before a founder's idea was reworked, some weaknesses were found in it, or the founder raised an objection of their own. You say of each whether the final text answers it. The founder will stop worrying about any that you call answered.

Ask whether the failure can still happen, not whether the part that was named has gone. Do the sums on the text's own figures.

- "open": it still holds, or the text only reassures, or assumes it away.
- "partly": the design now does something about it, and some of it remains, has moved elsewhere, or hangs on an assumption.
- "answered": in this design the failure cannot arise, in its old form or a new one.

${LANGUAGE_RULE}

Reply with one JSON object:
- "weaknesses": one entry for each, in their order, with its "number", one sentence of "grounds" that names the part of the final text which bears on it and says what remains, and then its "fate".`;

const FATE = { grounds: prose(), fate: oneOf(["open", "partly", "answered"]) };

export const concernCheckQuestion: QuestionFor<"concern-check"> = ({ brief, text, concerns }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [data("the final text", text), numbered("weaknesses to check", concerns)],
    schema: z.object({ weaknesses: listByNumber(concerns.length, FATE) }),
    resolve: ({ weaknesses }) => ({ fates: sortedByNumber(weaknesses) }),
  });
