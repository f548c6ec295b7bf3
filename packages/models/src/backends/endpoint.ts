import { boundedJsonSchema } from "@ideasmith/prompts";
import { SetupError } from "@ideasmith/protocol";
import { z } from "zod";
import type { EndpointAccess } from "../access.ts";
import { jsonOrText } from "../reply-json.ts";
import { type Backend, type Call, type Change, type Fault, userText, withSchema } from "./backend.ts";
import { readChatReply } from "./chat-reply.ts";
import { rejection, silence } from "./faults.ts";

const CHECK_TIMEOUT_MS = 10_000;

/** The address keeps its query, in which Azure wants `api-version`. */
async function request(access: EndpointAccess, path: string, init: RequestInit): Promise<Response | Fault> {
  const url = new URL(access.url);
  url.pathname = (url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1") + path;
  const headers = new Headers({ "content-type": "application/json", "user-agent": "ideasmith" });
  if (access.apiKey) headers.set("authorization", `Bearer ${access.apiKey}`);
  if (access.apiKey && url.searchParams.has("api-version")) headers.set("api-key", access.apiKey);
  for (const [name, value] of access.headers ?? []) headers.set(name, value);
  try {
    const response = await fetch(url, { ...init, headers });
    if (response.ok) return response;
    return rejection(response.status, jsonOrText(await response.text().catch(() => "")), response.headers);
  } catch (error) {
    return silence(error);
  }
}

function formatOf(schema: object, changes: ReadonlySet<Change>): object | undefined {
  if (changes.has("no format")) return undefined;
  if (changes.has("json_object")) return { type: "json_object" };
  return { type: "json_schema", json_schema: { name: "reply", strict: true, schema } };
}

function bodyOf({ model, maxTokens, prompt, schema: reply }: Call, changes: ReadonlySet<Change>): object {
  const { $schema: _, ...schema } = boundedJsonSchema(reply);
  const system = changes.has("json_object") || changes.has("no format") ? withSchema(prompt, schema) : prompt.system;
  const stream = !changes.has("no stream");
  return {
    model,
    [changes.has("max_completion_tokens") ? "max_completion_tokens" : "max_tokens"]: maxTokens,
    messages: changes.has("no system message")
      ? [{ role: "user", content: `${system}\n\n${userText(prompt)}` }]
      : [
          { role: "system", content: system },
          { role: "user", content: userText(prompt) },
        ],
    response_format: formatOf(schema, changes),
    ...(stream && { stream }),
    ...(stream && !changes.has("no stream_options") && { stream_options: { include_usage: true } }),
  };
}

const listModels = (access: EndpointAccess): Promise<Response | Fault> =>
  request(access, "/models", { signal: AbortSignal.timeout(CHECK_TIMEOUT_MS) });

/** Any server that speaks OpenAI's chat completions. Effort is not sent, as most would refuse it. */
export function endpointBackend(access: EndpointAccess): Backend {
  return {
    provider: { name: "The endpoint", keyVariable: "OPENAI_API_KEY (with the URL in OPENAI_BASE_URL)" },
    changes: [
      "no stream_options",
      "no stream",
      "max_completion_tokens",
      "no system message",
      "json_object",
      "no format",
    ],
    async complete(call, changes, signal) {
      const body = JSON.stringify(bodyOf(call, changes));
      const answer = await request(access, "/chat/completions", { method: "POST", body, signal });
      return answer instanceof Response ? readChatReply(answer, call.model) : answer;
    },
    // Some servers answer to any name, so only the server itself is checked. A deployment on Azure has no list.
    async check() {
      const answer = await listModels(access);
      if (answer instanceof Response) return undefined;
      return answer.status === "rejected" && answer.code === 404 && access.url.includes("/deployments/")
        ? undefined
        : answer;
    },
  };
}

const Served = z.object({ data: z.array(z.object({ id: z.string() })) });

export async function modelsServedAt(access: EndpointAccess): Promise<string[]> {
  const answer = await listModels(access);
  const served = answer instanceof Response ? Served.safeParse(jsonOrText(await answer.text())).data : undefined;
  if (served) return served.data.map(({ id }) => id);
  const words = answer instanceof Response ? "Its answer is no such list." : answer.words;
  throw new SetupError(`No list of models came from ${access.url}. ${words}`, {
    code: "model-unnamed",
    hint: "Check the URL and that its server runs.",
  });
}
