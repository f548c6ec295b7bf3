import {
  data,
  describeSubject,
  forEachNumber,
  inOrder,
  numbered,
  prose,
  type QuestionFor,
  question,
} from "@ideasmith/prompts";
import { describeTopic, sendable } from "@ideasmith/rubrics";
import { z } from "zod";

const INSTRUCTIONS = `You plan web research on a subject. For each numbered topic, write two searches that would bring back evidence a product team can act on. They go to outside search services.

- Search for the job that people are doing, the pain and the rivals, in the words that those people use. A product's own name finds nothing new.
- Make the two searches of a topic differ in what they look for, not in wording. Let one be able to show that the hope behind the topic is wrong.
- Where the subject gives a focus, stay within it. Where it gives nothing to go on, choose one concrete trade for each search.
- Put in no person's name or details, and nothing that reads as a secret or an unreleased plan.
- The language is the one named under "language". If that is not English, write the first search of each topic in it, and the second in English.

Reply with one JSON object:
- "language": the English name of that language.
- "topics": under the number of each topic, a list of two searches. Each has a "question", one full sentence that stands alone, and "keywords", the two or three words that a forum post about it would be sure to contain.`;

export const searchPlanQuestion: QuestionFor<"search-plan"> = ({ subject, language, today, topics, tried }) => {
  const searches = z
    .array(z.object({ question: prose(), keywords: prose() }))
    .min(1)
    .max(2);
  const before = tried.length > 0 ? ["These searches were made before, so try others:", ...tried] : [];
  return question({
    instructions: INSTRUCTIONS,
    briefing: [
      data("language", language ?? "(that of the subject's own words, or else English)"),
      data("today", today),
    ],
    material: [
      data("the subject", [describeSubject(subject), ...before].join("\n")),
      numbered("topics to search", topics.map(describeTopic)),
    ],
    schema: z.object({ language: prose().max(60), topics: forEachNumber(topics.length, searches) }),
    resolve: (reply) => ({
      language: language ?? reply.language,
      queries: inOrder(reply.topics).map((queries) =>
        queries.map(({ question, keywords }) => ({
          question: sendable(question, 350),
          keywords: sendable(keywords, 80),
        })),
      ),
    }),
  });
};

export const sendableKeywords = (keywords: string): string => sendable(keywords, 80);
