import type { Usage } from "@ideasmith/protocol";
import { type Prompt, userText } from "./backends/backend.ts";

/** What a tokenizer splits text into before it looks anything up, so each is at least about one token. */
const PIECE = /\p{Lo}{1,3}|[^\s\p{L}\p{N}]?[\p{Ll}\p{Lu}\p{Lm}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
const LEAST_TOKENS_FOR_A_PIECE = 0.85;
const BYTES_PER_TOKEN = 4;
/** No server has a context this small, so a lower figure is no count of the prompt. */
const LEAST_CONTEXT = 128;

const isAContextSize = (tokens: number): boolean =>
  tokens > 500 && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 2;

/**
 * Some servers drop the part of a prompt that passes their context, and only their count of its tokens shows that.
 * A count that is a little low and a usual size of context may be chance, so that cut is not `certain`.
 */
export function cutIn(
  prompt: Prompt,
  usage: Usage | null,
): { read: number; whole: number; certain: boolean } | undefined {
  const read = usage ? usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens : 0;
  const text = prompt.system + userText(prompt);
  const whole = Math.floor(Buffer.byteLength(text) / BYTES_PER_TOKEN);
  if (read < LEAST_CONTEXT || read >= whole) return undefined;
  // Some servers give a quarter of the characters for a count, which in Chinese or a table of figures is far too low.
  const least = Math.min(LEAST_TOKENS_FOR_A_PIECE * (text.match(PIECE)?.length ?? 0), text.length / 4.1);
  const certain = read < least;
  return certain || isAContextSize(read) ? { read, whole, certain } : undefined;
}
