import type { Amendment, Edit } from "@ideasmith/protocol";
import { oneLine } from "../text/segments.ts";

/** An unchanged text is a no-op whatever its writer says, and a declared no-op changes no word. */
export function editOf(before: string, { how, text, change }: Amendment): Edit {
  if (how === "none") return { before, after: before, change, how, noOp: true };
  if (oneLine(text) === oneLine(before)) {
    const claimed = `The text came back unchanged, although its writer said: ${change}`;
    return { before, after: before, change: claimed, how: "none", noOp: true };
  }
  return { before, after: text, change, how, noOp: false };
}
