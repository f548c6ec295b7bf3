import type { Spend } from "@ideasmith/protocol";

export const tokensOf = ({ inputTokens, outputTokens }: Spend): number => inputTokens + outputTokens;

/** In dollars where the forge cost any, else in tokens, else in calls. */
export function shareSpent(spend: Spend, ofForge: Spend): number {
  if (ofForge.usd && spend.usd !== null) return spend.usd / ofForge.usd;
  return tokensOf(ofForge) > 0 ? tokensOf(spend) / tokensOf(ofForge) : spend.calls / ofForge.calls;
}
