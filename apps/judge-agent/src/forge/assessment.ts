import {
  briefing,
  data,
  diagnosed,
  factFrom,
  KNOWLEDGE_RULE,
  LANGUAGE_RULE,
  oneOf,
  pointer,
  prose,
  type QuestionFor,
  question,
  unlinkedProse,
  VERDICTS,
} from "@ideasmith/prompts";
import { FactKind, IdeaVerdict } from "@ideasmith/protocol";
import { isEnglish } from "@ideasmith/rubrics";
import { z } from "zod";
import { PHRASES_TO_TRANSLATE, readTranslation, TRANSLATION_FIELDS, TranslationReply } from "./translation.ts";

const INSTRUCTIONS = `You are a frank and seasoned adviser, who has watched many businesses like this one start and knows how they ended. Assess a founder's idea as it is given, for this founder. They read your answer at once, so say "you". Then suggest the best version of it that you can think of, which others will try to beat.

Find what really decides it, which is often not what the founder is thinking about. Do not soften a bad verdict, and do not invent trouble for a good idea: paying customers outweigh any theory.

${KNOWLEDGE_RULE}

The verdict is one of:
${VERDICTS}

${LANGUAGE_RULE}

Reply with one JSON object:
- "facts": three to six that bear most on it: who tried it and how that ended ("precedent"), who does it today and at what price ("rival"), and any law or platform rule in the way ("law"). Each has its "kind"; the "name" of the company or the law; "text", one sentence that names it and holds nothing about this founder; and "finding", the number of a research finding that says the same, or else 0.
- "freeAlternative": one sentence on what people do today without paying.
- "sums": rough sums in two to four sentences: what a customer brings in and costs, and how many it takes to give this founder what they want.
- "killers": the one to three things most likely to kill it, gravest first, in a sentence or two each.
- "worthKeeping": one or two sentences on what these people really want, which may not be what the idea offers, and on any advantage of the founder's.
- "suggestion": the best version of it that you can think of for this founder, in about 160 words, as you would put it to them in person. Keep their motive and their people. Say who it is for and why they would pay, what they get, the price and the margin, the channel, its weakness, and the route to what the founder wants.
- "assumed": if no founder is described, whom you assumed, in under 12 words: their means, ambition and country. Go by what the idea suggests, or else take one person with modest savings who wants a profitable small business. If one is described, leave it empty.
- "reason": why you give your verdict, in about 40 words.
- "verdict": "test", "build", "small" or "drop".`;

export const assessmentQuestion: QuestionFor<"assessment"> = ({ brief, findings }) => {
  const isTranslated = !isEnglish(brief.language);
  const fact = z.object({
    kind: oneOf(FactKind.options),
    name: unlinkedProse(),
    text: unlinkedProse(),
    finding: findings.length > 0 ? pointer(findings, 0) : z.int(),
  });
  const plain = z.object({
    facts: z.array(fact).max(8),
    freeAlternative: prose(),
    sums: prose(),
    killers: z.array(prose()).min(1),
    worthKeeping: prose(),
    suggestion: prose(),
    assumed: brief.founder ? z.string().trim() : prose(),
    reason: prose(),
    verdict: oneOf(IdeaVerdict.options),
  });
  const schema: z.ZodType<z.infer<typeof plain> & Partial<z.infer<typeof TranslationReply>>> = isTranslated
    ? plain.extend(TranslationReply.shape)
    : plain;
  const { diagnosis } = brief.evidence ?? {};
  return question({
    instructions: INSTRUCTIONS + (isTranslated ? TRANSLATION_FIELDS : ""),
    briefing: briefing(brief),
    material: [
      ...(diagnosis ? [data("a diagnosis from research", diagnosis)] : []),
      ...diagnosed(brief, "These are known already. Weigh them with the rest."),
      ...(isTranslated ? [PHRASES_TO_TRANSLATE] : []),
      data("to assess", "the founder's idea, as it is given"),
    ],
    schema,
    resolve: ({ facts, locale = "en", phrases, assumed, ...rest }) => ({
      assessment: {
        ...rest,
        facts: facts.map(({ kind, name, text, finding }) => ({ kind, name, ...factFrom(text, findings[finding - 1]) })),
        assumed: brief.founder ? "" : assumed,
      },
      translation: phrases && readTranslation({ locale, phrases }),
    }),
  });
};
