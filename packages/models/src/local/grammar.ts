import { boundedJsonSchema } from "@ideasmith/prompts";
import type { z } from "zod";

/** An integer range wider than this is left to the check of the reply. */
const WIDEST_ENUM = 400;

/** A reply schema in the dialect of the engine's grammars, which ignore `anyOf` and numeric bounds. */
export function grammarSchemaOf(schema: z.ZodType): object {
  const rewrite = (_: string, node: z.core.JSONSchema.BaseSchema | null): unknown => {
    if (node?.anyOf) return { oneOf: node.anyOf };
    const { type, minimum, maximum } = node ?? {};
    if (type !== "integer" || minimum === undefined || maximum === undefined) return node;
    const length = maximum - minimum + 1;
    return length > WIDEST_ENUM ? node : { enum: Array.from({ length }, (_, index) => minimum + index) };
  };
  return JSON.parse(JSON.stringify(boundedJsonSchema(schema)), rewrite);
}
