import {
  data,
  LANGUAGE_RULE,
  numbered,
  oneOf,
  pointedTo,
  pointer,
  type QuestionFor,
  question,
  teamBriefing,
  unlinkedProse,
} from "@ideasmith/prompts";
import { type IdeaKind, type Pitch, Size } from "@ideasmith/protocol";
import { cutTo, describeTopic, IDEAS_PER_SEGMENT, oneLine } from "@ideasmith/rubrics";
import { z } from "zod";

const RULES = `- Start from the findings, not from what is fashionable. An idea that none of them prompts does not belong here, and no idea is better than a weak one.
- Code counts an idea's evidence from the findings that you point to. Point to every finding that shows the need or the opening, from the market and from customers, and to none that is merely nearby.
- One mechanism for each idea, and ideas that differ in the problem that they solve. Words like "platform", "seamless" or "AI-powered" say nothing.
- State nothing about the world that is not in the findings, unless as an assumption. Name no customer. Give no web addresses.
- If no team is described, assume one or two generalist developers.
- Keep to the focus and the constraints, if any are listed.
- What stands under "already proposed" has been put to the team before. Repeat one only if these findings give it new support.

${LANGUAGE_RULE}

Reply with one JSON object. "ideas" is a list of up to three, each with:
- "findings": the numbers of the findings that it rests on.
- "against": the numbers of any findings that speak against it. The team sees them beside the idea.
- "title": three to eight plain words.
- "audience": who has the problem, narrowly enough to find ten of them.
- "problem": what goes wrong for them today, in one or two sentences.`;

const CLOSING = `- "openQuestions": one to three things that are not known and would change the decision.
- "nextStep": the cheapest thing to do this week that would answer the first of those.`;

const INSTRUCTIONS: Record<IdeaKind, string> = {
  feature: `You propose features for an existing product, from the findings of one line of research. Other writers take other lines. The team reads your ideas to decide what to plan next, so propose nothing that the product has, or has in its backlog.

${RULES}
- "solution": what a user could then do, in one or two sentences. What, not how.
- "difference": what it changes for the product and its present users, including what it would cost them.
- "components": the numbers of the components that it touches, if any are listed.
- "size": "small" (1 to 3 stories), "medium" (4 to 8) or "large" (9 or more).
${CLOSING}`,
  product: `You propose new products, from the findings of one line of research. Other writers take other lines. A team reads your ideas to decide what to spend a year on.

${RULES}
- "solution": the product in one line: what it does, and who pays.
- "difference": the alternatives that these people use today, by name, and why they would leave them.
- "feasibility": one short sentence each on "technology", "market" and "team": what speaks for it or against it.
- "size" of a first version: "small" (1 or 2 sprints), "medium" (3 to 5) or "large" (6 or more).
${CLOSING}`,
};

type Proposed = Omit<Pitch, "components" | "feasibility"> &
  Partial<Pick<Pitch, "feasibility">> & { findings: number[]; against: number[]; components?: number[] };
function proposalFor(kind: IdeaKind, findings: unknown[], components: string[]): z.ZodType<Proposed> {
  const text = unlinkedProse();
  const pointers = { findings: z.array(pointer(findings)).max(12), against: z.array(pointer(findings)).max(4) };
  const opening = { ...pointers, title: text, audience: text, problem: text, solution: text, difference: text };
  const closing = { size: oneOf(Size.options), openQuestions: z.array(text).max(3), nextStep: text };
  if (kind === "product")
    return z.object({ ...opening, feasibility: z.object({ technology: text, market: text, team: text }), ...closing });
  if (components.length === 0) return z.object({ ...opening, ...closing });
  return z.object({ ...opening, components: z.array(pointer(components)).max(8), ...closing });
}

const LONGEST_TITLE = 100;

export const ideasQuestion: QuestionFor<"ideas"> = ({ setting, topic, findings, earlier }) => {
  const all = setting.profile?.components ?? [];
  const [ids, texts] = [findings.map(({ id }) => id), findings.map(({ text }) => text)];
  return question({
    instructions: INSTRUCTIONS[setting.kind],
    briefing: teamBriefing(setting),
    material: [
      data("your line of research", describeTopic(topic)),
      numbered("findings", texts),
      ...(earlier.length > 0 ? [data("already proposed", earlier.map(oneLine).join("\n"))] : []),
    ],
    schema: z.object({ ideas: z.array(proposalFor(setting.kind, findings, all)).max(IDEAS_PER_SEGMENT) }),
    resolve: ({ ideas }) => ({
      ideas: ideas.map(({ findings: pointers, against, components = [], feasibility = null, title, ...rest }) => ({
        pitch: {
          ...rest,
          title: cutTo(oneLine(title), LONGEST_TITLE),
          components: pointedTo(all, components),
          feasibility,
        },
        findings: pointedTo(ids, pointers),
        against: pointedTo(ids, against),
      })),
    }),
  });
};
