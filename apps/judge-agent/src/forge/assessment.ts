import {
  blindBriefing,
  data,
  diagnosed,
  evidenceData,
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

// It asks as plainly as a chat would, and doubts its first thought. The intent, rules on what to keep, or a form to fill in first all make its advice more timid.
const INSTRUCTIONS = `You are a seasoned startup adviser. A founder asks what you think of their idea. Be frank and specific, and use what you know of the market, its rivals and its economics. Say whether it is worth pursuing and why, give the best version of it that you can think of for this founder, and say how to test that cheaply. Keep to every constraint, if any are listed. ${LANGUAGE_RULE}

Reply with one JSON object:
- "notes", which the founder does not see: two texts. First, in 60 words, the version and the test that most advisers would suggest. Second, in 120 words, what a sceptical expert in this trade would say is wrong with them or missing, and any better move.
- "advice": your whole answer, in about 480 words, as a list of its paragraphs.
The rest sums it up:
- "sums": the rough sums of the idea as given, in one or two sentences.
- "killers": the one to three things most likely to kill it, gravest first, in a short sentence each.
- "facts": three to five that bear most on it: who tried it and how that ended ("precedent"), who does it today and at what price ("rival"), and any law or platform rule in the way ("law"). Each has its "kind"; the "name" of the company or the law; "text", one sentence that names it and holds nothing about this founder; and "finding", the number of a research finding that says the same, or else 0. ${KNOWLEDGE_RULE}
- "freeAlternative": one sentence on what people do today without paying.
- "worthKeeping": one sentence on what is right in the idea, and on any advantage of the founder's.
- "assumed": if no founder is described, whom you assumed, in under 12 words: their means, ambition and country. Otherwise empty.
- "reason": why you give your verdict, in about 25 words.
- "verdict", on the idea as given, is one of:
${VERDICTS}`;

export const assessmentQuestion: QuestionFor<"assessment"> = ({ brief, findings }) => {
  const isTranslated = !isEnglish(brief.language);
  const fact = z.object({
    kind: oneOf(FactKind.options),
    name: unlinkedProse(),
    text: unlinkedProse(),
    finding: findings.length > 0 ? pointer(findings, 0) : z.int(),
  });
  const plain = z.object({
    notes: z.array(prose()),
    advice: z.array(prose()).min(1),
    sums: prose(),
    killers: z.array(prose()).min(1),
    facts: z.array(fact).max(8),
    freeAlternative: prose(),
    worthKeeping: prose(),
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
    briefing: [...evidenceData(brief), ...blindBriefing(brief)],
    material: [
      ...(diagnosis ? [data("a diagnosis from research", diagnosis)] : []),
      ...diagnosed(brief, "These are known already. Weigh them with the rest."),
      ...(isTranslated ? [PHRASES_TO_TRANSLATE] : []),
      data("the idea to assess", brief.seed),
    ],
    schema,
    resolve: ({ notes: _, facts, locale = "en", phrases, assumed, ...rest }) => ({
      assessment: {
        ...rest,
        facts: facts.map(({ kind, name, text, finding }) => ({ kind, name, ...factFrom(text, findings[finding - 1]) })),
        assumed: brief.founder ? "" : assumed,
      },
      translation: phrases && readTranslation({ locale, phrases }),
    }),
  });
};
