import type { Question, QuestionFor, Questions } from "@ideasmith/prompts";
import { type Attempt, type Meter, type Outcome, type Role, SetupError } from "@ideasmith/protocol";
import type { Handlers, TaskInput, TaskKind } from "@ideasmith/rubrics";
import { type Access, type Route, routeOf, withoutKeys } from "./access.ts";
import type { Backend, Prompt, Replied, Stop } from "./backends/backend.ts";
import { cutIn } from "./cut-prompt.ts";
import { MORE_CONTEXT, remedyFor } from "./remedies.ts";
import { promptOf, readReply } from "./reply.ts";
import { type RetryingCall, type RetryOptions, withRetries } from "./retry.ts";

/** At most one paid call. Every way in which it can fail comes back as an outcome, with what it cost. */
export type Ask = <Reply, Output>(
  question: Question<Reply, Output>,
  attempt: Attempt,
  signal: AbortSignal,
  meter: Meter,
) => Promise<Outcome<Output>>;

export interface Models {
  ask: Ask;
  /** Loads the model's back end ahead of its first call. */
  warm(model: string): Promise<unknown>;
  /** What stands in the way of calling the model, found out free of charge. */
  check(model: string): Promise<{ problem: string; hint?: string } | undefined>;
}

/** How much of an unusable reply, or of a provider's error, is stored and shown again. */
const KEPT_CHARACTERS = 4_000;

/** A reply that hit the token limit is mostly a loop, and a model that is shown its loop takes it up again. */
const KEPT_OF_A_RUNAWAY = 200;

const STOP_PROBLEMS: Record<Exclude<Stop, "finished">, string> = {
  "cut-off": "The reply was cut off at the token limit. Keep it shorter.",
  refused: "The model declined to answer.",
  unfinished: "The server did not finish the reply.",
};

/** Each SDK is loaded only by a process that calls through it. */
async function backendOf(route: Route): Promise<Backend> {
  switch (route.via) {
    case "anthropic":
      return (await import("./backends/anthropic.ts")).anthropicBackend(route.access);
    case "endpoint":
      return (await import("./backends/endpoint.ts")).endpointBackend(route.access);
    case "local":
      return (await import("./local/backend.ts")).localBackend(route.access);
  }
}

function outcomeOf<Reply, Output>(
  question: Question<Reply, Output>,
  attempt: Attempt,
  prompt: Prompt,
  reply: Replied,
): Outcome<Output> {
  const { text, stop, detail, model, usage } = reply;
  const invalid = { status: "invalid", overLimit: false, reply: "", model, usage } as const;
  const cut = cutIn(prompt, usage);
  if (cut && usage) {
    const problem = `The server read only ${cut.read} tokens of a prompt of about ${cut.whole}, so its reply is not used.`;
    // The repair has another length. If that is in doubt too, it is no chance.
    if (!cut.certain && !attempt.repair?.cutPrompt) return { ...invalid, problem, cutPrompt: true };
    return { status: "blocked", problem, hint: MORE_CONTEXT, usage };
  }
  const kept = text.slice(0, stop === "cut-off" ? KEPT_OF_A_RUNAWAY : KEPT_CHARACTERS).toWellFormed();
  if (stop !== "finished") {
    const problem =
      STOP_PROBLEMS[stop] + (detail ? ` It said: ${detail.slice(0, KEPT_OF_A_RUNAWAY).toWellFormed()}` : "");
    return { ...invalid, problem, reply: kept, cutOff: stop === "cut-off" };
  }
  const read = readReply(question, text, attempt);
  return "output" in read ? { status: "ok", output: read.output, model, usage } : { ...invalid, ...read, reply: kept };
}

export function openModels(access: Access, retrying: RetryOptions): Models {
  const opened = new Map<Route["via"], Promise<{ backend: Backend; call: RetryingCall }>>();
  const tidy = (problem: string): string => withoutKeys(problem, access).slice(0, KEPT_CHARACTERS);
  const told = { ...retrying, onWait: (problem: string, ms: number) => retrying.onWait(tidy(problem), ms) };

  async function open(model: string): Promise<{ backend: Backend; call: RetryingCall }> {
    const route = routeOf(model, access);
    const opening =
      opened.get(route.via) ?? backendOf(route).then((backend) => ({ backend, call: withRetries(backend, told) }));
    opened.set(route.via, opening);
    return opening;
  }

  const ask: Ask = async (question, attempt, signal, meter) => {
    const { schema } = question;
    const { choice, maxTokens } = attempt;
    // The SDKs leave their listeners on a signal, so each call gets one that dies with it.
    const own = new AbortController();
    const abort = (): void => own.abort();
    signal.addEventListener("abort", abort);
    try {
      const { call } = await open(choice.model);
      signal.throwIfAborted();
      const prompt = promptOf(question, attempt);
      const answer = await call({ ...choice, maxTokens, schema, prompt }, own.signal, meter);
      if (answer.status === "replied") return outcomeOf(question, attempt, prompt, answer);
      return { ...answer, problem: tidy(answer.problem) };
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      return { status: "blocked", problem: error.message, hint: error.problem.hint ?? "" };
    } finally {
      signal.removeEventListener("abort", abort);
    }
  };

  async function check(model: string): ReturnType<Models["check"]> {
    const { backend } = await open(model);
    const fault = await backend.check(model);
    const remedy = fault && remedyFor(fault, backend.provider, model, Date.now());
    return remedy && { ...remedy, problem: tidy(remedy.problem) };
  }

  return { ask, warm: open, check };
}

/** Handlers that each put one question to a model. */
export function askingHandlers<R extends Role>({ ask }: Models, questions: Questions<R>): Handlers<R> {
  const handlers = Object.entries<QuestionFor<TaskKind>>(questions as never).map(([kind, build]) => [
    kind,
    (input: TaskInput<TaskKind>, ...rest: [Attempt, AbortSignal, Meter]) => ask(build(input), ...rest),
  ]);
  return Object.fromEntries(handlers);
}
