import { InputError, Language, type Submission } from "@ideasmith/protocol";
import type { Block } from "@ideasmith/reports";
import { mergeModelOptions, required } from "@ideasmith/rubrics";
import { attend } from "./attend.ts";
import type { CommandResult } from "./command-result.ts";
import type { Context } from "./context.ts";
import { defaultModelOf, MODEL_CHOICES, NO_MODEL_HERE } from "./default-model.ts";
import { agreedTo, estimateEnding, goAhead, planBlocks, withoutGoAhead } from "./go-ahead.ts";
import { resumeCommand } from "./next-command.ts";
import { capFlags, pauseEnding } from "./pauses.ts";
import { followToRest } from "./roles.ts";
import type { Session } from "./session.ts";
import { checked, firstCap, type Settings } from "./settings.ts";

/** What every submission takes from the flags and the settings. */
export interface Usual {
  terms: Pick<Submission, "models" | "maxUsd" | "maxCalls" | "attended" | "language">;
  /** Explains the choice of models, where none is set up. */
  preface: Block[];
  /** Whether a job that gets no go-ahead is stored, to wait for one. */
  waits: boolean;
}

export async function usualOf(context: Context, settings: Settings): Promise<Usual> {
  const { flags } = context;
  const language = checked("--language", Language, flags.language) ?? settings.file.language;
  // A swarm has a default model of its own.
  const usual = settings.broker ? undefined : await defaultModelOf(context, settings);
  // Nobody is there to read that the toy model stands in, and a key that is missing in CI is an empty one.
  if (usual?.forWantOfAnother && flags.yes && !flags.estimate && !context.terminal.interactive && !context.host) {
    throw new InputError("No model is set up: ANTHROPIC_API_KEY is empty or not set.", {
      hint: "Set it, give --endpoint URL, or ask for the small local model with --model local.",
    });
  }
  const models = mergeModelOptions({ model: usual?.model }, settings.standing, settings.asked);
  return {
    terms: { models, language, attended: !flags.detach, ...firstCap(settings) },
    preface: usual?.forWantOfAnother ? (context.host ? [NO_MODEL_HERE] : MODEL_CHOICES) : [],
    // A run stored on a model that nobody chose would still use it once the user has set up a better one.
    waits: !usual?.forWantOfAnother,
  };
}

/** Stores the run without a cap, so that it waits, and a later go-ahead need not repeat the request. */
async function leaveWaiting(session: Session, { maxUsd, maxCalls, ...submission }: Submission): Promise<CommandResult> {
  const id = await session.client.submit({ ...submission, attended: true });
  const state = await followToRest(session, id, 0);
  return {
    ...pauseEnding(session, state, required(state.waiting, "the wait for a go-ahead")),
    next: resumeCommand(session, id, ...capFlags({ maxUsd, maxCalls })),
  };
}

/** Shows the plan, gets the go-ahead, and stays with the run. `remarks` follow the plan on the screen. */
export async function launch(
  session: Session,
  given: Submission,
  { preface, waits }: Usual,
  remarks: Block[] = [],
): Promise<CommandResult> {
  const submission = await session.gate.screen(given);
  const plan = await session.client.plan(submission);
  const screen = [...preface, ...(await planBlocks(session, plan)), ...remarks];
  if (session.flags.estimate) return estimateEnding(session, plan, screen);
  if (!(await goAhead(session, plan, screen)))
    return waits
      ? leaveWaiting(session, submission)
      : withoutGoAhead(null, preface.length > 0 ? "--model local --yes" : undefined);
  const id = await session.client.submit({ ...submission, ...agreedTo(plan) });
  return attend(session, id, plan, 0);
}
