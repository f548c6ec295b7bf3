import { z } from "zod";
import { Topic } from "../research/finding.ts";
import { IdeaKind, Pitch, Rating } from "./idea.ts";
import { Profile } from "./request.ts";

const Text = z.string();
const Lines = z.array(Text);

/** What every writer and judge of ideas knows of the team. */
export const TeamContext = z.object({
  kind: IdeaKind,
  profile: Profile.nullable(),
  portfolio: Lines,
  focus: Lines,
  constraints: Lines,
  language: Text,
  today: Text,
});
export type TeamContext = z.infer<typeof TeamContext>;

export const DISCOVERY_TASKS = {
  ideas: {
    role: "contender",
    input: z.object({
      setting: TeamContext,
      topic: Topic,
      findings: z.array(z.object({ id: Text, text: Text })),
      earlier: Lines,
    }),
    output: z.object({ ideas: z.array(z.object({ pitch: Pitch, findings: Lines, against: Lines })) }),
  },
  duplicates: {
    role: "judge",
    input: z.object({ pairs: z.array(z.tuple([Text, Text])) }),
    output: z.object({ same: z.array(z.boolean()) }),
  },
  rating: {
    role: "judge",
    input: z.object({ setting: TeamContext, ideas: z.array(z.object({ text: Text, claims: Lines })) }),
    output: z.object({ ratings: z.array(Rating) }),
  },
} as const;
