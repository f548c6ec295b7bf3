import Anthropic, { APIConnectionError, APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk";
import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
import { NO_USAGE, type Usage } from "@ideasmith/protocol";
import type { AnthropicAccess } from "../access.ts";
import type { Backend, Call, Fault, Stop } from "./backend.ts";
import { brokenBy, faultOfRejection, faultOfSilence } from "./faults.ts";

const PROVIDER = { name: "Anthropic", keyVariable: "ANTHROPIC_API_KEY" };

const STOPS: Partial<Record<string, Stop>> = {
  refusal: "refused",
  max_tokens: "cut-off",
  model_context_window_exceeded: "cut-off",
};

const takesEffort = (model: string): boolean => !model.startsWith("claude-haiku-4");

function usageOf(message: Anthropic.Message | undefined): Usage {
  if (!message) return NO_USAGE;
  return {
    inputTokens: message.usage.input_tokens,
    outputTokens: message.usage.output_tokens,
    cacheReadTokens: message.usage.cache_read_input_tokens ?? 0,
    cacheWriteTokens: message.usage.cache_creation_input_tokens ?? 0,
  };
}

function bodyOf({ model, effort, maxTokens, prompt, schema }: Call): Anthropic.MessageStreamParams {
  const cached = prompt.cache ? { cache_control: { type: "ephemeral" as const } } : {};
  const content: Anthropic.TextBlockParam[] = [
    { type: "text", text: prompt.briefing, ...cached },
    { type: "text", text: prompt.material },
  ];
  // Given the whole helper, the SDK would throw on a truncated reply, and lose its usage.
  const format = { type: "json_schema" as const, schema: zodOutputFormat(schema).schema };
  return {
    model,
    max_tokens: maxTokens,
    system: prompt.system,
    messages: [{ role: "user", content }],
    output_config: takesEffort(model) ? { format, effort } : { format },
  };
}

function faultOf(error: unknown, model: string, begun: Anthropic.Message | undefined): Fault {
  if (error instanceof APIError && error.status !== undefined) {
    const { status, apiMessage, message, errorCode: code, headers } = error;
    return faultOfRejection({ status, words: apiMessage ?? message, code, headers }, PROVIDER, model);
  }
  const silent = !begun && error instanceof APIConnectionError && !(error instanceof APIConnectionTimeoutError);
  return (silent ? faultOfSilence : brokenBy)(error, PROVIDER, model, usageOf(begun));
}

export function anthropicBackend({ apiKey, authToken, baseURL }: AnthropicAccess): Backend {
  // The SDK's own retries give up too soon on a 529, and repeat a spend cap. Its logger writes to stdout.
  const client = new Anthropic({ apiKey, authToken, baseURL, maxRetries: 0, logLevel: "off" });
  return {
    async complete(call, signal) {
      const stream = client.messages.stream(bodyOf(call), { signal });
      let begun: Anthropic.Message | undefined;
      stream.on("streamEvent", (_, snapshot) => {
        begun = snapshot;
      });
      try {
        const message = await stream.finalMessage();
        const text = message.content.map((block) => (block.type === "text" ? block.text : "")).join("");
        const stop = STOPS[message.stop_reason ?? ""] ?? "finished";
        return { status: "replied", text, stop, model: call.model, usage: usageOf(message) };
      } catch (error) {
        return faultOf(error, call.model, begun);
      }
    },
    check: (model) =>
      client.models.retrieve(model, {}, { timeout: 10_000 }).then(
        () => undefined,
        (error: unknown) => faultOf(error, model, undefined),
      ),
  };
}
