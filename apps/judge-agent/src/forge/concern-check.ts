import {
  briefing,
  LANGUAGE_RULE,
  listByNumber,
  numbered,
  oneOf,
  prose,
  type QuestionFor,
  question,
  sortedByNumber,
  versionText,
} from "@ideasmith/prompts";
import { z } from "zod";

const INSTRUCTIONS = `Before a founder's idea was reworked, some weaknesses were found in it, or the founder raised an objection of their own. You say of each whether the reworked version answers it. If two versions are shown, check each by itself. The founder will stop worrying about any that you call answered.

Ask whether the failure can still happen, not whether the part that was named has gone. Do the sums on the text's own figures.

- "open": it still holds, or the text only reassures, or assumes it away.
- "partly": the design now does something about it, and some of it remains, has moved elsewhere, or hangs on an assumption.
- "answered": in this design the failure cannot arise, in its old form or a new one.

${LANGUAGE_RULE}

Reply with one JSON object:
- "versions": one entry for each version, in their order. Its "weaknesses" has one entry for each weakness, in their order, with its "number", one sentence of "grounds" that names the part of the version which bears on it and says what remains, and then its "fate".`;

const FATE = { grounds: prose(), fate: oneOf(["open", "partly", "answered"]) };

export const concernCheckQuestion: QuestionFor<"concern-check"> = ({ brief, versions, concerns }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: briefing(brief),
    material: [numbered("versions to check", versions.map(versionText)), numbered("weaknesses to check", concerns)],
    schema: z.object({
      versions: z.array(z.object({ weaknesses: listByNumber(concerns.length, FATE) })).length(versions.length),
    }),
    resolve: (reply) => ({ fates: reply.versions.map(({ weaknesses }) => sortedByNumber(weaknesses)) }),
  });
