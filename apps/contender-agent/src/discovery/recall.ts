import { data, describeSubject, LANGUAGE_RULE, type QuestionFor, question, unlinkedProse } from "@ideasmith/prompts";
import { describeTopic } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `No research source could be reached, so a team that is deciding what to build gets only what you already know. It is shown to them as unverified, and they will go and check it.

Say what you are sure was true of this topic when you were trained, and likely still is. You know nothing of recent months, so report no news. Give no figure, date, quotation or address.

${LANGUAGE_RULE}

Reply with one JSON object:
- "claims": up to four, each one concrete sentence that a search could confirm or refute.`;

export const recallQuestion: QuestionFor<"recall"> = ({ subject, language, topic }) =>
  question({
    instructions: INSTRUCTIONS,
    briefing: [data("the subject", describeSubject(subject)), data("language", language)],
    material: [data("the topic to recall", describeTopic(topic))],
    schema: z.object({ claims: z.array(unlinkedProse()).max(4) }),
  });
