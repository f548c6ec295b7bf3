import { NO_USAGE, SetupError, type Usage } from "@ideasmith/protocol";
import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import { z } from "zod";
import type { EndpointAccess } from "../access.ts";
import { type Backend, type Call, type Fault, type Stop, userText } from "./backend.ts";
import { brokenBy, faultOfRejection, faultOfSilence } from "./faults.ts";

const PROVIDER = { name: "The endpoint", keyVariable: "OPENAI_API_KEY (with the URL in OPENAI_BASE_URL)" };
const STOPS: Partial<Record<string, Stop>> = { length: "cut-off", content_filter: "refused" };
const CHECK_TIMEOUT_MS = 10_000;

function clientOf({ url, apiKey }: EndpointAccess): OpenAI {
  const { origin, pathname } = new URL(url);
  const path = pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1";
  // The SDK demands a key. Where there is none, its header is left out instead.
  const auth = apiKey ? { apiKey } : { apiKey: "none", defaultHeaders: { Authorization: null } };
  return new OpenAI({ baseURL: origin + path, ...auth, maxRetries: 0, logLevel: "off" });
}

function bodyOf({ model, maxTokens, prompt, bounded }: Call, url: string): OpenAI.ChatCompletionCreateParamsStreaming {
  const { $schema: _, ...schema } = z.toJSONSchema(bounded);
  // OpenAI's reasoning models refuse `max_tokens`, which is the name that the other servers share.
  const limit = new URL(url).hostname === "api.openai.com" ? "max_completion_tokens" : "max_tokens";
  return {
    model,
    [limit]: maxTokens,
    messages: [
      { role: "system", content: prompt.system },
      { role: "user", content: userText(prompt) },
    ],
    response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema } },
    stream: true,
    stream_options: { include_usage: true },
  };
}

function usageOf({ prompt_tokens, completion_tokens, prompt_tokens_details }: OpenAI.CompletionUsage): Usage {
  const cacheReadTokens = prompt_tokens_details?.cached_tokens ?? 0;
  const inputTokens = Math.max(0, prompt_tokens - cacheReadTokens);
  return { inputTokens, outputTokens: completion_tokens, cacheReadTokens, cacheWriteTokens: 0 };
}

function faultOf(error: unknown, model: string): Fault {
  if (error instanceof APIError && error.status !== undefined) {
    const { status, message, code, headers } = error;
    return faultOfRejection({ status, words: message.replace(/^\d+ /, ""), code, headers }, PROVIDER, model);
  }
  const silent = error instanceof APIConnectionError && !(error instanceof APIConnectionTimeoutError);
  return (silent ? faultOfSilence : brokenBy)(error, PROVIDER, model, NO_USAGE);
}

/** Any server that speaks OpenAI's chat completions. Effort is not sent, as most would refuse it. */
export function endpointBackend(access: EndpointAccess): Backend {
  const client = clientOf(access);
  return {
    async complete(call, signal) {
      const body = bodyOf(call, access.url);
      let text = "";
      let stop: Stop | undefined;
      // A server that reports no usage is counted at its worst, so that a cap in dollars still holds.
      let usage = {
        ...NO_USAGE,
        inputTokens: Buffer.byteLength(JSON.stringify(body.messages)),
        outputTokens: call.maxTokens,
      };
      try {
        for await (const chunk of await client.chat.completions.create(body, { signal })) {
          const choice = chunk.choices?.[0];
          text += choice?.delta?.content ?? "";
          if (choice?.finish_reason) stop = STOPS[choice.finish_reason] ?? "finished";
          if (chunk.usage) usage = usageOf(chunk.usage);
        }
      } catch (error) {
        return faultOf(error, call.model);
      }
      if (!stop) return brokenBy("the stream ended early", PROVIDER, call.model, NO_USAGE);
      return { status: "replied", text, stop, model: call.model, usage };
    },
    // Some servers answer to any name, so only the server itself is checked.
    check: (model) =>
      client.models.list({ timeout: CHECK_TIMEOUT_MS }).then(
        () => undefined,
        (error: unknown) => faultOf(error, model),
      ),
  };
}

export async function modelsServedAt(access: EndpointAccess): Promise<string[]> {
  try {
    const { data } = await clientOf(access).models.list({ timeout: CHECK_TIMEOUT_MS });
    return data.map(({ id }) => id);
  } catch (cause) {
    throw new SetupError(`No list of models came from ${access.url}. ${faultOf(cause, "list").problem}`, {
      hint: "Check the URL and that its server runs, or name the model with --model.",
      cause,
    });
  }
}
