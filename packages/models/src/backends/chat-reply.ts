import type { Usage } from "@ideasmith/protocol";
import { isObject } from "@ideasmith/rubrics";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import type { Fault, Replied, Stop } from "./backend.ts";
import { brokenBy, errorInReply } from "./faults.ts";

const Text = z.string().catch("");
const Tokens = z.int().min(0).catch(0);

/** Text, or a list of parts among which some are thinking. */
const Content = z
  .union([
    z.string(),
    z
      .array(z.object({ type: z.string().default("text"), text: Text }))
      .transform((parts) => parts.map(({ type, text }) => (/^(output_)?text$/.test(type) ? text : "")).join("")),
  ])
  .catch("");

const Part = z.object({ content: Content, reasoning_content: Text, reasoning: Text, refusal: Text }).nullish();

const ChatUsage = z.object({
  prompt_tokens: Tokens,
  completion_tokens: Tokens,
  total_tokens: Tokens,
  prompt_tokens_details: z.object({ cached_tokens: Tokens }).nullish(),
});

/** A piece of a stream, or a whole reply. */
const Chunk = z.object({
  choices: z
    .array(z.object({ delta: Part, message: Part, finish_reason: Text, error: z.unknown().optional() }))
    .nullish(),
  usage: ChatUsage.nullish(),
});

const STOPS: Partial<Record<string, Stop>> = {
  length: "cut-off",
  max_tokens: "cut-off",
  model_length: "cut-off",
  content_filter: "refused",
  refusal: "refused",
};

/** Servers have many words for a whole reply, such as `stop` and `eos`. These are the words for one that is not. */
const UNFINISHED = /error|fail|abort|insufficient|exceed|cancel|timeout/i;

/** Some servers bill thinking, and show it only in the total. */
function usageOf(usage: z.infer<typeof ChatUsage>): Usage | null {
  const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } = usage;
  if (prompt_tokens === 0) return null;
  const cacheReadTokens = Math.min(prompt_tokens_details?.cached_tokens ?? 0, prompt_tokens);
  const outputTokens = Math.max(completion_tokens, total_tokens - prompt_tokens);
  return { inputTokens: prompt_tokens - cacheReadTokens, outputTokens, cacheReadTokens, cacheWriteTokens: 0 };
}

const DONE = "[DONE]";

async function* eventsOf(response: Response): AsyncGenerator<string> {
  if (!response.body || /application\/json/.test(response.headers.get("content-type") ?? "")) {
    return yield* [await response.text(), DONE];
  }
  const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) if (data) yield data.trim();
}

const isError = (value: unknown): boolean =>
  Array.isArray(value) ? value.some(isError) : isObject(value) && (Boolean(value.error) || value.object === "error");

/** Reads the answer to a chat completion, streamed or not. */
export async function readChatReply(response: Response, model: string): Promise<Replied | Fault> {
  let [content, reasoning, refusal, reason] = ["", "", "", ""];
  let usage: Usage | null = null;
  try {
    for await (const event of eventsOf(response)) {
      if (event === DONE) {
        reason ||= "stop";
        continue;
      }
      const value: unknown = JSON.parse(event);
      if (isError(value)) return errorInReply(value, Boolean(content || reasoning));
      const chunk = Chunk.parse(value);
      const [choice] = chunk.choices ?? [];
      const part = choice?.delta ?? choice?.message;
      content += part?.content ?? "";
      reasoning += part?.reasoning_content || part?.reasoning || "";
      refusal += part?.refusal ?? "";
      if (choice?.error) return errorInReply(choice.error, Boolean(content || reasoning));
      reason = choice?.finish_reason || reason;
      if (chunk.usage) usage = usageOf(chunk.usage);
    }
  } catch (error) {
    return brokenBy(error);
  }
  if (!reason) return brokenBy("the stream ended early");
  const stop = refusal ? "refused" : (STOPS[reason] ?? (UNFINISHED.test(reason) ? "unfinished" : "finished"));
  const detail = stop === "unfinished" ? reason : refusal || undefined;
  return { status: "replied", text: content.trim() ? content : reasoning, stop, detail, model, usage };
}
