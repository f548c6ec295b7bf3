import type { ModelChoice, Outcome, Usage } from "@ideasmith/protocol";
import type { z } from "zod";

/** A way in which a request is sent otherwise, after a server has refused it. */
export type Change =
  | "no stream_options"
  | "no stream"
  | "max_completion_tokens"
  | "no system message"
  | "no effort"
  | "json_object"
  | "no format";

export interface Prompt {
  system: string;
  briefing: string;
  material: string;
  /** Whether to cache everything up to the end of the briefing. */
  cache: boolean;
}

export interface Call extends ModelChoice {
  prompt: Prompt;
  schema: z.ZodType;
  maxTokens: number;
}

/** `unfinished` stands for any other reason for which a server says that its reply is not whole. */
export type Stop = "finished" | "cut-off" | "refused" | "unfinished";

export interface Replied {
  status: "replied";
  text: string;
  stop: Stop;
  /** What the server said of a stop other than `finished`. */
  detail?: string | undefined;
  model: string;
  usage: Usage | null;
}

/** An error in place of a reply. Nothing was generated, so nothing is billed. */
export interface Rejected {
  status: "rejected";
  /** The HTTP status, or the one that an error inside a stream stands for. */
  code: number;
  /** The server's own message. */
  words: string;
  /** All that it sent, in which its names for the error stand. */
  body: string;
  headers: Headers | undefined;
}

/** The request never left. */
export interface Unreachable {
  status: "unreachable";
  words: string;
}

/** The reply broke off, and may be billed. */
export interface Broken {
  status: "broken";
  words: string;
  /** The server itself ended it with an error. */
  byServer: boolean;
}

export type Fault = Rejected | Unreachable | Broken;
export type Blocked = Extract<Outcome, { status: "blocked" }>;

export interface Provider {
  name: string;
  keyVariable: string;
}

export interface Backend {
  provider: Provider;
  /** The ways in which a request to it can be made otherwise. */
  changes: readonly Change[];
  /** Makes one request, with no retry of its own. */
  complete(call: Call, changes: ReadonlySet<Change>, signal: AbortSignal): Promise<Replied | Fault | Blocked>;
  /** Finds out, free of charge, whether a call to the model could work. */
  check(model: string): Promise<Fault | undefined>;
}

export const userText = ({ briefing, material }: Prompt): string => `${briefing}\n\n${material}`;

/** For a server that cannot be given the schema in any other way. */
export const withSchema = ({ system }: Prompt, schema: object): string =>
  `${system}\n\nYour reply is one JSON object that fits this JSON Schema, and nothing else:\n${JSON.stringify(schema)}`;
