import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import type { TaskKind } from "@ideasmith/rubrics";
import { kindOf, usualReply } from "./replies.ts";
import { digestOf, seeded } from "./seeded.ts";
import {
  type Refusal,
  refuse,
  type Spoken,
  sendJson,
  sendVerbatim,
  speakAsAnthropic,
  speakAsOpenAi,
  type Verbatim,
} from "./wire.ts";

interface Body {
  model: string;
  system?: string;
  messages: { role: string; content: string | { text: string }[] }[];
}

export interface FakeCall {
  /** The same for the same prompt. */
  id: string;
  kind: TaskKind | undefined;
  /** How many times this prompt has come, from 1. */
  time: number;
  prompt: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Body;
  usual: Record<string, unknown>;
  startedAt: number;
  endedAt?: number;
  refused?: boolean;
}

/** Fields that replace those of the usual reply, a whole other text, a bad end, an error status, or an answer sent as it is. */
export type Turn = ({ reply?: object } & Partial<Spoken>) | Refusal | Verbatim;
export type Script = (call: FakeCall) => Turn | undefined | Promise<Turn | undefined>;

export interface FakeModel {
  url: string;
  calls: FakeCall[];
  /** May be replaced at any time. */
  script: Script;
  served: string[];
  close(): void;
}

/** What current Claude models answer with a 400. */
const REFUSED_BY_CLAUDE = /"(temperature|top_p|top_k|tool_choice|thinking|minimum|maximum|m..Length|maxItems)":/;

/** A loopback server for both APIs. Unless its script says otherwise, one prompt always gets one reply. */
export async function startFakeModel(script: Script = () => undefined): Promise<FakeModel> {
  const times = new Map<string, number>();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = "", headers } = request;
    if (path === "/v1/models") return sendJson(response, { data: fake.served.map((id) => ({ id })) });
    if (path.startsWith("/v1/models/")) {
      return fake.served.includes(path.slice("/v1/models/".length))
        ? sendJson(response, {})
        : refuse(response, { status: 404 });
    }
    const isChat = /^\/(v1|openai\/deployments\/\w+)\/chat\/completions(\?|$)/.test(path);
    const speak = path === "/v1/messages" ? speakAsAnthropic : isChat && speakAsOpenAi;
    if (!speak) return refuse(response, { status: 404, message: `no route ${path}` });

    const raw = await textOf(request);
    const [unsupported] = (speak === speakAsAnthropic && REFUSED_BY_CLAUDE.exec(raw)) || [];
    if (unsupported) return refuse(response, { status: 400, message: `${unsupported} is not supported` });

    const body = JSON.parse(raw) as Body;
    const parts = body.messages.flatMap(({ content }) =>
      typeof content === "string" ? content : content.map(({ text }) => text),
    );
    const prompt = [...(body.system ? [body.system] : []), ...parts].join("\n\n");
    const id = digestOf(prompt);
    const time = (times.get(id) ?? 0) + 1;
    times.set(id, time);
    const usual = usualReply(prompt, seeded(id));
    const call: FakeCall = {
      id,
      kind: kindOf(prompt),
      time,
      prompt,
      path,
      headers,
      body,
      usual,
      startedAt: performance.now(),
    };
    fake.calls.push(call);

    const turn = (await fake.script(call)) ?? {};
    call.endedAt = performance.now();
    call.refused = "status" in turn && turn.status !== 200;
    if ("body" in turn) return sendVerbatim(response, turn);
    if ("status" in turn) return refuse(response, turn);
    const { text = JSON.stringify({ ...usual, ...turn.reply }) } = turn;
    speak(response, {
      inputTokens: Math.ceil(prompt.length / 4),
      outputTokens: Math.ceil(text.length / 4),
      ...turn,
      text,
    });
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: unknown) => {
      // A client that is killed in mid-request leaves nothing to answer.
      if (!request.complete || response.headersSent) response.destroy();
      else refuse(response, { status: 400, message: String(error) });
    });
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  const fake: FakeModel = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls: [],
    script,
    served: ["fake-model"],
    close: () => server.close().closeAllConnections(),
  };
  return fake;
}
