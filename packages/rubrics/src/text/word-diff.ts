import { diffArrays } from "diff";
import { WORDS, wordCount } from "./segments.ts";

export interface DiffPart {
  kind: "kept" | "removed" | "added";
  text: string;
}

/** A shared stretch shorter than this, between two changes, is chance and reads better as part of them. */
const SHORTEST_KEPT_WORDS = 3;

/** Each token carries the space after it, so that spaces alone never count as shared text. */
function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (const { segment } of WORDS.segment(text)) {
    tokens.push(segment.trim() === "" ? (tokens.pop() ?? "") + segment : segment);
  }
  return tokens;
}

/** Kept and removed parts spell `before`; kept and added parts spell `after`. */
export function wordDiff(before: string, after: string): DiffPart[] {
  const changes = diffArrays(tokensOf(before), tokensOf(after));
  const parts: DiffPart[] = [];
  let removed = "";
  let added = "";
  const endChange = (): void => {
    parts.push({ kind: "removed", text: removed }, { kind: "added", text: added });
    removed = added = "";
  };

  for (const [index, change] of changes.entries()) {
    const text = change.value.join("");
    const between = index > 0 && index < changes.length - 1;
    if (change.added || change.removed || (between && wordCount(text) < SHORTEST_KEPT_WORDS)) {
      if (!change.added) removed += text;
      if (!change.removed) added += text;
    } else {
      endChange();
      parts.push({ kind: "kept", text });
    }
  }
  endChange();
  return parts.filter(({ text }) => text !== "");
}

export function wordsChanged(before: string, after: string): number {
  return wordDiff(before, after).reduce((sum, { kind, text }) => sum + (kind === "kept" ? 0 : wordCount(text)), 0);
}
