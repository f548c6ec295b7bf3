import { z } from "zod";

/** Text as a person gives it: line ends, accents and outer space take one form. */
export const Typed = z.string().overwrite((text) => text.replace(/\r\n?/g, "\n").normalize().trim());

export const typedUpTo = (most: number): z.ZodString =>
  Typed.min(1, "is empty").max(most, `is longer than ${most.toLocaleString("en")} characters, the limit`);

export const Language = typedUpTo(60);

export const Lines = z.array(z.string());
