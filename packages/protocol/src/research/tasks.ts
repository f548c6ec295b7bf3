import { z } from "zod";
import { Citation, Claim, Query, Topic } from "./finding.ts";
import { Lookup, Passage, Retrieval, SourceInfo, Survey } from "./sources.ts";

const Text = z.string();
const reading = { subject: Text, language: Text };

export const RESEARCH_TASKS = {
  survey: { role: "research", input: z.object({}), output: Survey },
  lookup: {
    role: "research",
    input: z.object({ source: SourceInfo.pick({ name: true, reaches: true }), lookup: Lookup }),
    output: Retrieval,
  },
  "search-plan": {
    role: "judge",
    input: z.object({ subject: Text, language: Text.nullable(), today: Text, topics: z.array(Topic) }),
    output: z.object({ language: Text, queries: z.array(z.array(Query)) }),
  },
  findings: {
    role: "judge",
    input: z.object({ ...reading, today: Text, topic: Topic, passages: z.array(Passage), ofCustomers: z.boolean() }),
    output: z.object({ claims: z.array(Claim), absences: z.array(Text) }),
  },
  "second-source": {
    role: "judge",
    input: z.object({ claims: z.array(Text), passages: z.array(Passage) }),
    output: z.object({ support: z.array(z.array(Citation)) }),
  },
  recall: {
    role: "contender",
    input: z.object({ ...reading, topic: Topic }),
    output: z.object({ claims: z.array(Text) }),
  },
} as const;
