import {
  badRequest,
  CapOptions,
  Constraints,
  DiscoveryMode,
  Focus,
  Founder,
  Idea,
  Language,
  Slug,
} from "@ideasmith/protocol";
import { z } from "zod";
import { type RunRequest, requestSchema } from "./jobs.ts";

/** A job as someone elsewhere asks for it, on the page or as an assistant. It names no file, model or endpoint: those are the server's. */
export const JobForm = z.strictObject({
  job: z.enum(["forge", "diagnose", "discover", "run"]),
  idea: Idea.optional().describe("The idea in the founder's own words: who it is for, how it works, what it costs."),
  slug: Slug.optional().describe("In place of idea: one that was discovered or diagnosed in this workspace."),
  lite: z.boolean().optional().describe("Four contenders instead of eight, for under half the calls."),
  quick: z.boolean().optional().describe("No tournament: one writer, and five calls in all."),
  founder: Founder.optional().describe(
    "Their skills, cash, time, ambition and country. By default, the workspace's profile.",
  ),
  research: z
    .boolean()
    .optional()
    .describe("Gather evidence, and check the facts that models recall. It sends the idea out."),
  constraints: Constraints.optional().describe("What every variant must respect, such as a budget."),
  force: z.boolean().optional().describe("Go on even if the idea is vague, or is several ideas."),
  focus: Focus.optional().describe("Markets or themes to keep to."),
  mode: DiscoveryMode.optional().describe("Look for features of the workspace's products, new products, or both."),
  language: Language.optional().describe("Of all prose. By default, that of the idea."),
  ...CapOptions.shape,
});
export type JobForm = z.infer<typeof JobForm>;

/** A form has the fields of every job, and each job takes its own. */
export function toRunRequest({ job: kind, constraints: constraint, ...form }: JobForm): RunRequest {
  if (kind === "discover" && (form.idea ?? form.slug)) throw badRequest("A discovery takes a focus, not an idea.");
  const { shape } = requestSchema(kind);
  const fields = Object.entries({ ...form, constraint, full: form.lite === false && !form.quick }).filter(
    ([name]) => name in shape,
  );
  return { ...Object.fromEntries(fields), kind } as RunRequest;
}
