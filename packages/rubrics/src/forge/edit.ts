import type { Amendment, Edit, Version } from "@ideasmith/protocol";
import { oneLine } from "../text/segments.ts";

const wordsIn = ({ text, business }: Version): string => oneLine([text, ...Object.values(business ?? {})].join(" "));

/** An unchanged version is a no-op whatever its writer says, and a declared no-op changes no word. */
export function editOf(version: Version, amendment: Amendment): Edit {
  const { how, text, business, change, needsTest } = amendment;
  const before = version.text;
  const noOp = { before, after: before, how: "none", noOp: true, business: version.business } as const;
  if (how === "none") return { ...noOp, change, needsTest };
  if (wordsIn(amendment) === wordsIn(version))
    return { ...noOp, change: `The text came back unchanged, although its writer said: ${change}` };
  return { before, after: text, change, how, noOp: false, business };
}
