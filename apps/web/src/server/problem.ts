import { messageOf, SetupError } from "@ideasmith/protocol";
import type { Problem } from "../desk.ts";

export const problemOf = (error: unknown): Problem => ({
  message: messageOf(error),
  hint: error instanceof SetupError ? error.hint : undefined,
});
