import {
  Citation,
  Claim,
  Intake,
  Lines,
  Lookup,
  Passage,
  Query,
  ResearchSubject,
  Retrieval,
  SourceInfo,
  Survey,
  Topic,
} from "@ideasmith/protocol";
import { z } from "zod";
import type { Calls, TaskDefinitions } from "./plan.ts";

const Text = z.string();
const reading = { subject: ResearchSubject, language: Text };

/** The tasks that several jobs have. */
export const SHARED_TASKS = {
  intake: {
    role: "judge",
    seat: "intake",
    label: "reading the idea",
    tokens: { prompt: 900, reply: 120 },
    input: z.object({ idea: Text, language: Text.nullable() }),
    output: Intake,
  },
  survey: { role: "research", label: "looking for sources", input: z.object({}), output: Survey },
  lookup: {
    role: "research",
    label: "searching",
    input: z.object({ source: SourceInfo.pick({ name: true, reaches: true }), lookup: Lookup }),
    output: Retrieval,
  },
  "search-plan": {
    role: "judge",
    seat: "intake",
    label: "planning searches",
    tokens: { prompt: 1_000, reply: 450 },
    input: z.object({
      subject: ResearchSubject,
      language: Text.nullable(),
      today: Text,
      topics: z.array(Topic),
      tried: Lines,
    }),
    output: z.object({ language: Text, queries: z.array(z.array(Query)) }),
  },
  findings: {
    role: "judge",
    label: "reading what was found",
    tokens: { prompt: 5_500, reply: 700 },
    input: z.object({ ...reading, today: Text, topic: Topic, passages: z.array(Passage), counts: Lines.optional() }),
    output: z.object({ claims: z.array(Claim), absences: Lines }),
  },
  "second-source": {
    role: "judge",
    label: "looking for second sources",
    tokens: { prompt: 3_500, reply: 100 },
    lacks: "Some second sources could not be checked, so their findings stay unverified.",
    input: z.object({ claims: Lines, passages: z.array(Passage) }),
    output: z.object({ support: z.array(z.array(Citation)) }),
  },
  recall: {
    role: "contender",
    label: "recalling, for want of sources",
    tokens: { prompt: 600, reply: 300 },
    input: z.object({ ...reading, topic: Topic }),
    output: z.object({ claims: Lines }),
  },
} as const satisfies TaskDefinitions;

export type SharedKind = keyof typeof SHARED_TASKS;

/** Planning the searches on some dimensions of an idea, and reading what they bring. */
export const researchCalls = (dimensions: number): Calls<SharedKind>[] => [
  { kind: "search-plan", count: 1 },
  { kind: "findings", count: dimensions },
];
