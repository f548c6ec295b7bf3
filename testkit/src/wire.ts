import type { ServerResponse } from "node:http";

export interface Spoken {
  text: string;
  inputTokens: number;
  outputTokens: number;
  /** The first three are stop reasons, and the others end the stream badly. */
  end?: "max_tokens" | "refusal" | "schema_enforcement_failed" | "cut" | "error-event" | "early" | undefined;
}

export interface Refusal {
  status: number;
  message?: string;
  code?: string;
  retryAfter?: number;
}

export function sendJson(response: ServerResponse, body: object, status = 200, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** For a server's own habits. `events` are streamed, and any other body is sent as JSON. */
export interface Verbatim {
  status: number;
  body: object | { events: object[] };
  headers?: Record<string, string>;
}

export function sendVerbatim(response: ServerResponse, { status, body, headers }: Verbatim): void {
  if (!("events" in body)) {
    sendJson(response, body, status, headers);
    return;
  }
  const events = [...body.events.map((event) => JSON.stringify(event)), "[DONE]"];
  response
    .writeHead(status, { "content-type": "text/event-stream" })
    .end(events.map((data) => `data: ${data}\n\n`).join(""));
}

/** One body that both SDKs can read. */
export function refuse(
  response: ServerResponse,
  { status, message = `fake ${status}`, code, retryAfter }: Refusal,
): void {
  const error = { type: "api_error", message, code, details: code && { error_code: code } };
  sendJson(response, { type: "error", error }, status, retryAfter ? { "retry-after": String(retryAfter) } : {});
}

function stream(response: ServerResponse, { end }: Spoken, opening: string[], failure: string, rest: string[]): void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  const broken: Partial<Record<string, string[]>> = { cut: [], early: [], "error-event": [failure] };
  const body = [...opening, ...(broken[end ?? ""] ?? rest)].map((event) => `${event}\n\n`).join("");
  if (end === "cut") response.write(body, () => response.destroy());
  else response.end(body);
}

export function speakAsAnthropic(response: ServerResponse, spoken: Spoken): void {
  const event = (type: string, fields: object = {}): string =>
    `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}`;
  const usage = { input_tokens: spoken.inputTokens, output_tokens: 1, cache_read_input_tokens: null };
  const opening = [
    event("message_start", { message: { id: "msg_fake", type: "message", role: "assistant", content: [], usage } }),
    event("content_block_start", { index: 0, content_block: { type: "thinking", thinking: "", signature: "" } }),
    event("content_block_stop", { index: 0 }),
  ];
  stream(response, spoken, opening, event("error", { error: { type: "overloaded_error", message: "Overloaded" } }), [
    event("content_block_start", { index: 1, content_block: { type: "text", text: "" } }),
    event("content_block_delta", { index: 1, delta: { type: "text_delta", text: spoken.text } }),
    event("content_block_stop", { index: 1 }),
    event("message_delta", {
      delta: { stop_reason: spoken.end ?? "end_turn" },
      usage: { output_tokens: spoken.outputTokens },
    }),
    event("message_stop"),
  ]);
}

export function speakAsOpenAi(response: ServerResponse, spoken: Spoken): void {
  const event = (fields: object): string => `data: ${JSON.stringify(fields)}`;
  const reasons: Partial<Record<string, string>> = { max_tokens: "length", refusal: "content_filter" };
  const opening = [event({ choices: [{ index: 0, delta: { role: "assistant" }, finish_reason: null }] })];
  stream(response, spoken, opening, event({ error: { message: "Overloaded" } }), [
    event({
      choices: [
        { index: 0, delta: { content: spoken.text }, finish_reason: reasons[spoken.end ?? ""] ?? spoken.end ?? "stop" },
      ],
    }),
    event({ choices: [], usage: { prompt_tokens: spoken.inputTokens, completion_tokens: spoken.outputTokens } }),
    "data: [DONE]",
  ]);
}
