import { data, prose } from "@ideasmith/prompts";
import type { Translation } from "@ideasmith/protocol";
import { markersIn, PHRASES } from "@ideasmith/rubrics";
import { z } from "zod";

export const TRANSLATION_FIELDS = `
- "locale": the BCP 47 tag for figures in that language and the founder's country, such as "de-CH".
- "phrases": one entry for each line of "phrases to translate", with its "text" in that language and its "key". They are the headings and the fixed sentences of the founder's memo. Keep each name in braces as it is.`;

export const PHRASES_TO_TRANSLATE = data(
  "phrases to translate",
  Object.entries(PHRASES)
    .map(([key, text]) => `${key}: ${text}`)
    .join("\n"),
);

export const TranslationReply = z.object({
  locale: z.string(),
  phrases: z.array(z.object({ text: prose(), key: z.string() })).min(Object.keys(PHRASES).length),
});

function knownLocale(tag: string): string {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag)[0] ?? "en";
  } catch {
    return "en";
  }
}

const markersOf = (text: string): string => String(markersIn(text).sort());

/** A phrase that has lost the place of a figure stays in English. */
export function readTranslation({ locale, phrases }: z.infer<typeof TranslationReply>): Translation {
  const usable = Object.entries(PHRASES).flatMap(([key, english]) => {
    const text = phrases.find((phrase) => phrase.key === key)?.text;
    return text && markersOf(text) === markersOf(english) ? [[key, text]] : [];
  });
  return { locale: knownLocale(locale), phrases: Object.fromEntries(usable) };
}
