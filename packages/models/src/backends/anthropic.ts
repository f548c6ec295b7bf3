import Anthropic, { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
import type { Usage } from "@ideasmith/protocol";
import type { AnthropicAccess } from "../access.ts";
import { type Backend, type Call, type Change, type Fault, type Stop, withSchema } from "./backend.ts";
import { brokenBy, errorInReply, rejection, silence } from "./faults.ts";

const STOPS: Partial<Record<string, Stop>> = {
  end_turn: "finished",
  stop_sequence: "finished",
  refusal: "refused",
  max_tokens: "cut-off",
  model_context_window_exceeded: "cut-off",
};

function usageOf({ usage }: Anthropic.Message): Usage | null {
  const tokens = {
    inputTokens: usage.input_tokens ?? 0,
    outputTokens: usage.output_tokens ?? 0,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
  };
  // Some gateways count nothing.
  return tokens.inputTokens + tokens.outputTokens > 0 ? tokens : null;
}

function bodyOf(call: Call, changes: ReadonlySet<Change>): Anthropic.MessageStreamParams {
  const { model, effort, maxTokens, prompt } = call;
  const cached = prompt.cache ? { cache_control: { type: "ephemeral" as const } } : {};
  const content: Anthropic.TextBlockParam[] = [
    { type: "text", text: prompt.briefing, ...cached },
    { type: "text", text: prompt.material },
  ];
  // Given the whole helper, the SDK would throw on a truncated reply, and lose its usage.
  const { schema } = zodOutputFormat(call.schema);
  const config = {
    ...(!changes.has("no format") && { format: { type: "json_schema" as const, schema } }),
    ...(!changes.has("no effort") && !model.startsWith("claude-haiku-4") && { effort }),
  };
  return {
    model,
    max_tokens: maxTokens,
    system: config.format ? prompt.system : withSchema(prompt, schema),
    messages: [{ role: "user", content }],
    ...((config.format || config.effort) && { output_config: config }),
  };
}

function faultOf(error: unknown, { begun = false, hasOutput = false } = {}): Fault {
  if (error instanceof APIConnectionError) return begun ? brokenBy(error) : silence(error);
  if (!(error instanceof APIError)) return brokenBy(error);
  if (error.status !== undefined) return rejection(error.status, error.error ?? error.message, error.headers);
  return error.error === undefined ? brokenBy(error) : errorInReply(error.error, hasOutput);
}

export function anthropicBackend({ apiKey, authToken, baseURL }: AnthropicAccess): Backend {
  // The SDK's own retries give up too soon on a 529, and repeat a spend cap. Its logger writes to stdout.
  const client = new Anthropic({ apiKey, authToken, baseURL, maxRetries: 0, logLevel: "off" });
  return {
    provider: { name: "Anthropic", keyVariable: "ANTHROPIC_API_KEY" },
    changes: ["no effort", "no format"],
    async complete(call, changes, signal) {
      const stream = client.messages.stream(bodyOf(call, changes), { signal });
      const progress = { begun: false, hasOutput: false };
      stream.on("streamEvent", ({ type }) => {
        progress.begun = true;
        progress.hasOutput ||= type === "content_block_delta";
      });
      try {
        const message = await stream.finalMessage();
        const text = message.content.map((block) => (block.type === "text" ? block.text : "")).join("");
        const stop = STOPS[message.stop_reason ?? ""] ?? "unfinished";
        const detail = stop === "unfinished" ? message.stop_reason : message.stop_details?.explanation;
        return {
          status: "replied",
          text,
          stop,
          detail: detail ?? undefined,
          model: call.model,
          usage: usageOf(message),
        };
      } catch (error) {
        return faultOf(error, progress);
      }
    },
    check: (model) =>
      client.models.retrieve(model, {}, { timeout: 10_000 }).then(
        () => undefined,
        (error: unknown) => faultOf(error),
      ),
  };
}
