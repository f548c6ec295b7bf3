// A journal keeps only the hash of an input, and early ones hashed research inputs together with their wording.
// This is that wording, frozen, so that their results are known again. No model ever sees it.

import type { ResearchSubject } from "@ideasmith/protocol";
import type { TaskInput } from "@ideasmith/rubrics";
import TOPICS from "./format-1-topics.json" with { type: "json" };

type ResearchInput = Partial<TaskInput<"search-plan"> & TaskInput<"findings">>;

const wordTopic = (name: string, counts: string[] = []): object => ({
  name,
  asks: [(TOPICS as Record<string, string>)[name], ...counts].join("\n"),
});

function wordSubject(subject: ResearchSubject): string[] {
  if ("idea" in subject) return [`A founder's idea: ${subject.idea}`];
  const { product, portfolio, rivals, focus, themes } = subject;
  const labels = ["Its stack", "The team's products", "Rivals", "Focus", "Themes"];
  return [
    product ? `Features for the product ${product.name}. ${product.description}` : "Ideas for a new product.",
    ...[product?.stack, portfolio, rivals, focus, themes].flatMap((items, n) =>
      items?.length ? `${labels[n]}: ${items.join("; ")}` : [],
    ),
  ];
}

export function toFormat1Input(kind: string, input: object): object {
  if (!("topic" in input || "topics" in input)) return input;
  const { tried = [], counts, ...rest } = input as ResearchInput;
  const before = tried.length > 0 ? ["These searches were made before, so try others:", ...tried] : [];
  return {
    ...rest,
    subject: rest.subject && [...wordSubject(rest.subject), ...before].join("\n"),
    topics: rest.topics?.map((topic) => wordTopic(topic)),
    topic: rest.topic && wordTopic(rest.topic, counts),
    ofCustomers: kind === "findings" ? rest.topic === "customers" : undefined,
  };
}
