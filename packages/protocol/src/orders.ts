import { z } from "zod";
import { Slug } from "./discovery/idea.ts";
import { DiscoveryMode, Focus } from "./discovery/request.ts";
import { Constraints, Idea } from "./forge/request.ts";
import { Ordinal } from "./ids.ts";
import { Reply } from "./messages.ts";
import { CapOptions } from "./terms.ts";
import { Language, typedUpTo } from "./typed.ts";

/** A job as the page or an assistant asks for it. It names no file, model or endpoint: those are the server's. */
export const Order = z.strictObject({
  job: z.enum(["forge", "diagnose", "discover", "run"]),
  idea: Idea.optional().describe("The idea in the founder's own words: who it is for, how it works, what it costs."),
  slug: Slug.optional().describe("In place of idea: one that was discovered or diagnosed in this workspace."),
  lite: z.boolean().optional().describe("Four contenders instead of eight, for under half the calls."),
  research: z.boolean().optional().describe("First gather evidence for the debaters."),
  constraints: Constraints.optional().describe("What every variant must respect, such as a budget."),
  force: z.boolean().optional().describe("Go on even if the idea is vague, or is several ideas."),
  focus: Focus.optional().describe("Markets or themes to keep to."),
  mode: DiscoveryMode.optional().describe("Look for features of the workspace's products, new products, or both."),
  language: Language.optional().describe("Of all prose. By default, that of the idea."),
  ...CapOptions.shape,
});
export type Order = z.infer<typeof Order>;

/** Takes a stopped run further. With `waiting`, it counts only while that pause is still open. */
export const ResumeRequest = z.strictObject({ waiting: Ordinal.optional(), ...Reply.shape, ...CapOptions.shape });
export type ResumeRequest = z.infer<typeof ResumeRequest>;

export const Review = z.strictObject({
  status: z.enum(["approved", "rejected", "deferred"]),
  note: typedUpTo(5_000).optional(),
});
export type Review = z.infer<typeof Review>;
