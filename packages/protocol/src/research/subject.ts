import { z } from "zod";
import { Dimension } from "../diagnosis/request.ts";
import { Segment } from "../discovery/idea.ts";
import { Lines } from "../typed.ts";

/** What some research asks about. Only a prompt puts it into words. */
export const Topic = z.enum([...Segment.options, ...Dimension.options, "customers"]);
export type Topic = z.infer<typeof Topic>;

/** What is researched. Searches are planned from it, so it holds no customer's words and none of the team's plans. */
export const ResearchSubject = z.union([
  z.object({ idea: z.string() }),
  z.object({
    /** Null where new products are looked for. */
    product: z.object({ name: z.string(), description: z.string(), stack: Lines }).nullable(),
    portfolio: Lines,
    rivals: Lines,
    focus: Lines,
    themes: Lines,
  }),
]);
export type ResearchSubject = z.infer<typeof ResearchSubject>;
