import {
  data,
  itemAt,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  pointer,
  type QuestionFor,
  question,
  subjectBriefing,
  unlinkedProse,
} from "@ideasmith/prompts";
import { Dimension, RootCause } from "@ideasmith/protocol";
import { DIMENSIONS } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `One dimension of a founder's idea scored low. A low score is a symptom, and you say what causes it. From your answer code decides whether the founder is told to pivot, to research or to stop, so neither soften it nor sharpen it.

The cause is one of:
- "addressable": one clear change, which you could name, would fix it and leave the idea the same idea.
- "situational": it comes from the founder's present time, money or audience, and more of those would fix it.
- "structural": it is part of the idea. To change it is to have another idea.
- "knowledge-gap": the facts are too few or too soft to tell. Choose this over a guess, and where all rests on one anecdote. Then end your description with the cheapest way to find out.
Where the cause is given as already settled, give that one, and explain it.

Go by the numbered facts and any market insights. Take the score as it is, and add no figure of your own.

${LANGUAGE_RULE}

Reply with one JSON object:
- "fact": the number of the one fact that did most to drive the score. The founder sees it quoted. Point to the score itself only if there is nothing else.
- "description": one paragraph of two to four sentences on why this is so for this idea. Do not restate the score.
- "cause": one of the four.
- "failureMode": one or two sentences on how this very idea would fail if it were built unchanged: who does what, and when. Cite the score. Start from the usual failure if the facts fit it, and otherwise ignore it.`;

export const rootCauseQuestion: QuestionFor<"root-cause"> = (input) => {
  const { dimension, scores, facts, insights, settled, lane } = input;
  const { name, asks, usualFailure } = DIMENSIONS[dimension];
  const weak = [
    `${name}, at ${scores[dimension]} of 100, where higher is better. ${asks}`,
    `The usual failure: ${usualFailure[lane]}`,
    ...(settled ? [`The cause is already settled: ${settled}`] : []),
  ];
  return question({
    instructions: INSTRUCTIONS,
    briefing: [
      ...subjectBriefing(input),
      data(
        "all scores",
        Dimension.options.map((one) => `${DIMENSIONS[one].name}: ${scores[one] ?? "not known"}`).join("\n"),
      ),
      ...(insights.length > 0 ? [data("market insights", insights.join("\n"))] : []),
    ],
    material: [data("the weak dimension", weak.join("\n")), numbered("facts", facts)],
    schema: z.object({
      fact: pointer(facts),
      description: unlinkedProse(),
      cause: oneOf(RootCause.options),
      failureMode: unlinkedProse(),
    }),
    resolve: ({ fact, cause, ...prose }) => ({
      ...prose,
      cause: settled ?? cause,
      cited: itemAt(facts, fact),
    }),
  });
};
