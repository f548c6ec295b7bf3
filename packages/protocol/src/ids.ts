import { z } from "zod";

/** Ids become file names and subject tokens, so they hold nothing that either would interpret. */
export const Id = z.string().regex(/^[A-Za-z0-9_-]{1,100}$/, "must be 1 to 100 letters, digits, - or _");

export const Ordinal = z.int().min(1);

/** An idea keeps this for life, whatever its slug or its text becomes. */
export const IdeaId = z.string().regex(/^[0-9a-f]{16}$/);
