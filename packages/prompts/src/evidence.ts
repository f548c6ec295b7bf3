import type { Brief } from "@ideasmith/protocol";
import { z } from "zod";
import { numbered } from "./data.ts";
import { pointer } from "./fields.ts";

/** The known weaknesses, for those who write the idea or attack it last. With `pivots`, the suggested ways out too. */
export function diagnosed({ evidence }: Brief, task: string, { pivots = false } = {}): string[] {
  if (!evidence?.weaknesses.length) return [];
  const suggested = pivots && evidence.pivots.length > 0 ? [numbered("suggested pivots", evidence.pivots)] : [];
  return [numbered("known weaknesses", evidence.weaknesses), ...suggested, task];
}

export const CITING =
  '- "findings", if research findings are listed: the numbers of those that your words rest on, or an empty list. Write no such number in the text.';

/** Lets a reply point to findings, where there are any. With `bounded`, to no others. */
export function citing<Reply>(
  reply: z.ZodType<Reply> & Pick<z.ZodObject, "extend">,
  { evidence }: Brief,
  bounded: boolean,
): z.ZodType<Reply & { findings?: number[] }> {
  const count = evidence?.findings.length ?? 0;
  const shape = count > 0 ? reply.extend({ findings: z.array(pointer(bounded ? count : undefined)).max(5) }) : reply;
  return shape as z.ZodType<Reply & { findings?: number[] }>;
}
