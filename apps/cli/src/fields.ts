import { addAbortSignal } from "node:stream";
import { type RunRequest, readIdea } from "@ideasmith/client";
import { badRequest, type CapOptions, type JobKind, type ModelOptions } from "@ideasmith/protocol";
import type { Context } from "./context.ts";

/** The flags of a job's command, which are the fields of its request. */
export type Fields<Kind extends JobKind> = Omit<RunRequest<Kind>, "kind" | "maxUsd"> & CapOptions;

export function withEvaluator<Rest>(
  flags: Rest & { evaluatorModel?: string },
): Omit<Rest, "evaluatorModel"> & ModelOptions {
  const { evaluatorModel: model, ...rest } = flags;
  return model === undefined ? rest : { ...rest, models: { evaluator: { model } } };
}

/** The idea in a command's operands: in words, by name, or on standard input. */
export async function readOperands(
  context: Context<{ file?: string }>,
): Promise<{ idea?: string; slug?: string; file?: string }> {
  const { name, operands, signal } = context;
  const { file } = context.fields;
  const unknown = operands.find((word) => /^--?[a-z][\w-]*(=|$)/i.test(word));
  if (unknown)
    throw badRequest(`Bad usage: unknown option '${unknown}'`, {
      hint: `\`ideasmith ${name} --help\` lists the options.`,
    });
  if (file !== undefined && operands.length > 0) throw badRequest("Give the idea or --file, not both.");
  const typed = operands.join(" ");
  if ((file ?? typed) === "-") {
    const idea = await readIdea(addAbortSignal(signal, process.stdin), "The idea on standard input");
    return { file: undefined, idea };
  }
  if (operands.length === 0) return {};
  return typed.trim() && (await context.connect()).ideas.isName(typed.trim())
    ? { slug: typed.trim() }
    : { idea: typed };
}
