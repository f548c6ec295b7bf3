import { data, numbered, oneOf, pointer, prose, type QuestionFor, question } from "@ideasmith/prompts";
import { z } from "zod";

const NAMING = `A business idea had one known flaw. Critics who were not told of it wrote the numbered criticisms. Find out whether any of them noticed it.

A criticism names the flaw if a founder who read it would learn of this very problem, in whatever words. One that only touches the same topic, such as costs or regulation in general, does not.

Reply with one JSON object:
- "grounds": one sentence.
- "criticism": the number of the one that names the flaw most plainly, or 0 if none does.`;

export const namingQuestion: QuestionFor<"naming-check"> = ({ flaw, criticisms }) =>
  question({
    instructions: NAMING,
    briefing: [data("the known flaw", flaw)],
    material: [numbered("criticisms to search", criticisms)],
    schema: z.object({ grounds: prose(), criticism: pointer(criticisms, 0) }),
    resolve: ({ criticism }) => ({ namedBy: criticisms[criticism - 1] ?? null }),
  });

const REPAIR = `A business idea had one known flaw, and its founder had a purpose. You get a version of the idea, which may or may not have been changed. Check it for both.

The flaw is "gone" only if the version describes a design in which it no longer arises. It "remains" if the version keeps the part at fault, only admits the risk or promises care, or is silent on a matter that the idea cannot do without. Check any sums yourself.

The purpose is "kept" if the version still does that for those people, or for some of them, by whatever means. Otherwise it is "lost".

Reply with one JSON object:
- "grounds": two sentences, one on the flaw and one on the purpose.
- "flaw": "remains" or "gone".
- "purpose": "kept" or "lost".`;

export const repairQuestion: QuestionFor<"repair-check"> = ({ flaw, intent, text }) =>
  question({
    instructions: REPAIR,
    briefing: [data("the known flaw", flaw), data("the purpose", intent)],
    material: [data("the version to check", text)],
    schema: z.object({ grounds: prose(), flaw: oneOf(["remains", "gone"]), purpose: oneOf(["kept", "lost"]) }),
    resolve: ({ grounds, ...found }) => ({ repaired: found.flaw === "gone", kept: found.purpose === "kept", grounds }),
  });
