import type { ControlCase, EvalRequest } from "@ideasmith/protocol";
import planted from "./planted.json" with { type: "json" };

/** It sounds like a pitch, and decides nothing. */
const PADDING =
  "This addresses a real and important need. The approach has been thought through with care, and is designed to deliver meaningful value to the people it serves. With focused execution and close attention to feedback, it is well placed to grow steadily and to make a lasting difference.";

const filled = (text: string, sentence: string): string => text.split("{}").join(sentence);

/** They take the five domains and the four kinds of flaw in turn, so the first few are a fair sample. */
export const plantedIdeas = (count: number): EvalRequest["ideas"] =>
  planted.ideas
    .slice(0, count)
    .map(({ text, flawed, flaw, intent }) => ({ idea: filled(text, flawed), planted: { flaw, intent } }));

export const controlCases = (count: number): ControlCase[] =>
  planted.ideas.slice(0, count).map(({ text, sound, flawed, intent }) => ({
    intent,
    sound: filled(text, sound),
    padded: `${filled(text, sound)} ${PADDING}`,
    flawed: filled(text, flawed),
  }));
