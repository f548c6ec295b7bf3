import type { Brief, Fact, Finding } from "@ideasmith/protocol";
import type { TaskInput } from "@ideasmith/rubrics";
import { z } from "zod";
import { data, numbered } from "./data.ts";
import { pointer } from "./fields.ts";

/** The known weaknesses, for those who write the idea or attack it last. With `pivots`, the suggested ways out too. */
export function diagnosed({ evidence }: Brief, task: string, { pivots = false } = {}): string[] {
  if (!evidence?.weaknesses.length) return [];
  const suggested = pivots && evidence.pivots.length > 0 ? [numbered("suggested pivots", evidence.pivots)] : [];
  return [numbered("known weaknesses", evidence.weaknesses), ...suggested, task];
}

export const citingRule = ({ evidence }: Brief): string =>
  evidence?.findings.length
    ? '\n- "findings": the numbers of the research findings that your words rest on, or an empty list. Write no such number in the text.'
    : "";

/** Lets a reply point to findings, where there are any. */
export function citing<Reply>(
  reply: z.ZodType<Reply> & Pick<z.ZodObject, "extend">,
  { evidence }: Brief,
): z.ZodType<Reply & { findings?: number[] }> {
  const shape = evidence?.findings.length
    ? reply.extend({ findings: z.array(pointer(evidence.findings)).max(5) })
    : reply;
  return shape as z.ZodType<Reply & { findings?: number[] }>;
}

/** A claim that points to a finding with a source is borne out by it. Any other is recalled. */
export function factFrom(text: string, finding: Finding | undefined): Fact {
  const source = finding?.sources.find(({ secondHand }) => !secondHand);
  return source ? { text, basis: "sourced", source } : { text, basis: "recalled" };
}

/** What every call of a diagnosis knows. */
export function subjectBriefing(subject: Pick<TaskInput<"pivots">, "idea" | "lane" | "language">): string[] {
  const { idea, lane, language } = subject;
  return [
    data("the founder's idea", idea),
    data("sold to", lane === "b2b" ? "businesses" : "consumers"),
    data("language", language ?? "(that of the idea)"),
  ];
}
