import { availableParallelism } from "node:os";
import { LOCAL_MODEL, messageOf, NO_USAGE, SetupError } from "@ideasmith/protocol";
import type { LocalAccess } from "../access.ts";
import { type Backend, type Blocked, type Call, type Replied, userText } from "../backends/backend.ts";
import { modelFile, shortName } from "./download.ts";
import { hasEngine, loadEngine } from "./engine.ts";
import type { Engine, Llama, Model, Sequence } from "./engine-types.ts";
import { grammarSchemaOf } from "./grammar.ts";

const MOST_CONTEXT_TOKENS = 16_384;
/** A grammar leaves no room to think, so a longer reply is a model going round in circles. */
const MOST_REPLY_TOKENS = 2_000;
const CHAT_TEMPLATE_TOKENS = 64;

/** It looks back only a little, since an edit must be free to copy its text from the prompt. */
const LOOP_PENALTY = { strength: 0.8, lastTokens: 256, sequenceBreakers: ["\n"] };

interface Loaded {
  engine: Engine;
  llama: Llama;
  model: Model;
  sequence: Sequence;
}

async function load(access: LocalAccess): Promise<Loaded> {
  const modelPath = await modelFile(access);
  if (!modelPath || !hasEngine(access.cache)) {
    throw new SetupError("The local model is not on this machine yet.", {
      code: "local-model",
      hint: "The go-ahead for a run on it fetches it.",
    });
  }
  try {
    const engine = await loadEngine(access.cache);
    // The engine's default is at least four threads, which on fewer cores spin against each other.
    const maxThreads = availableParallelism();
    const llama = await engine.getLlama({ build: "never", logLevel: "disabled", maxThreads, progressLogs: false });
    const model = await llama.loadModel({ modelPath });
    const context = await model.createContext({ contextSize: { max: MOST_CONTEXT_TOKENS } });
    return { engine, llama, model, sequence: context.getSequence() };
  } catch (cause) {
    const hint = "Check that it is a whole GGUF file, and that it fits in memory.";
    throw new SetupError(`${shortName(access.model)} could not be loaded: ${messageOf(cause)}`, {
      code: "local-model",
      hint,
      cause,
    });
  }
}

async function generate(loaded: Loaded, name: string, call: Call, signal: AbortSignal): Promise<Replied | Blocked> {
  const { engine, llama, model, sequence } = loaded;
  const text = userText(call.prompt);
  const inputTokens = model.tokenize(call.prompt.system + text).length + CHAT_TEMPLATE_TOKENS;
  const maxTokens = Math.min(call.maxTokens, MOST_REPLY_TOKENS);
  // Past its context the engine would drop the start of the prompt without a word.
  if (inputTokens + maxTokens > sequence.contextSize) {
    const problem = `A prompt of ${inputTokens} tokens and its reply do not fit the ${sequence.contextSize} that ${name} can hold.`;
    return { status: "blocked", problem, hint: "Use a model with a longer context, or forge a shorter idea." };
  }

  const session = new engine.LlamaChatSession({ contextSequence: sequence, systemPrompt: call.prompt.system });
  const before = sequence.tokenMeter.usedOutputTokens;
  try {
    const grammar = await llama.createGrammarForJsonSchema(grammarSchemaOf(call.schema));
    // Greedy decoding would repeat a failed reply, and small models loop without a penalty.
    const sampling = { temperature: 0.7, dryRepeatPenalty: LOOP_PENALTY };
    const { responseText, stopReason } = await session.promptWithMeta(text, {
      grammar,
      maxTokens,
      ...sampling,
      signal,
    });
    const usage = { ...NO_USAGE, inputTokens, outputTokens: sequence.tokenMeter.usedOutputTokens - before };
    const stop = stopReason === "maxTokens" ? "cut-off" : "finished";
    return { status: "replied", text: responseText, stop, model: name, usage };
  } finally {
    session.dispose();
  }
}

/** Answers one call at a time, since one call already keeps every core busy. */
export async function localBackend(access: LocalAccess): Promise<Backend> {
  const name = `${LOCAL_MODEL}/${shortName(access.model)}`;
  const loaded = await load(access);
  let turn: Promise<unknown> = Promise.resolve();

  return {
    provider: { name: "The local model", keyVariable: "" },
    changes: [],
    complete(call, _, signal) {
      const answer = turn.then(() => generate(loaded, name, call, signal));
      turn = answer.catch(() => {});
      return answer;
    },
    check: async () => undefined,
  };
}
