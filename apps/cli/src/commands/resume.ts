import {
  Answer,
  type Decision,
  InputError,
  Ordinal,
  type Reply,
  type Resumption,
  type RunState,
  spendOf,
} from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/workspace";
import { attend, finishedEnding } from "../attend.ts";
import type { Context } from "../context.ts";
import { type Ending, EXIT } from "../ending.ts";
import { estimateEnding, goAhead, planBlocks } from "../go-ahead.ts";
import { resumeCommand } from "../next-command.ts";
import { askAbout, capFlags, pauseEnding } from "../pauses.ts";
import { inSession, type Session } from "../session.ts";
import { checked, numeric, readSettings } from "../settings.ts";

function replyOf({ flags }: Context, { waiting, requested }: RunState): Reply {
  if (flags.language !== undefined && flags.language !== requested?.request.language) {
    throw new InputError("A run keeps the language that it began with.", { hint: "Start a new run to change it." });
  }
  if (flags.answer !== undefined && waiting?.reason !== "vague") {
    throw new InputError("--answer: this run is not waiting for an answer.");
  }
  if (flags.pick !== undefined && waiting?.reason !== "several") {
    throw new InputError("--pick: this run is not waiting for a choice.");
  }
  const answer = checked("--answer", Answer, flags.answer);
  return { answer, pick: checked("--pick", numeric(Ordinal), flags.pick), force: flags.force };
}

function withoutGoAhead(session: Session, { id }: RunState): Ending {
  const message = "Nothing is spent without a go-ahead.";
  return {
    exit: EXIT.waiting,
    json: { runId: id, status: "waiting", reason: "go-ahead", message },
    notice: [paragraph(message)],
    next: resumeCommand(session, id, ...capFlags(session.settings.asked)),
  };
}

/** The message that would take the run further, unless its pause has no answer yet. */
async function proposalFor(session: Session, state: RunState): Promise<Decision | Resumption | undefined> {
  const { id, waiting, terms } = state;
  const { asked, file } = session.settings;
  const reply = replyOf(session, state);
  if (!waiting) return { kind: "resume", id, ...asked };

  // The file's cap serves as for a new run, but never replaces one that was agreed.
  const caps = terms?.cap ? {} : { maxUsd: asked.maxUsd ?? file.maxUsd, maxCalls: asked.maxCalls ?? file.maxCalls };
  const decision: Decision = { kind: "decide", id, waiting: waiting.n, ...asked, ...caps, ...reply };
  const unanswered =
    waiting.reason === "cap"
      ? Object.values(asked).every((value) => value === undefined)
      : "about" in waiting && !(reply.answer ?? reply.pick ?? reply.force);
  if (session.flags.estimate) return { ...decision, force: true };
  if (!unanswered) return decision;
  const given = session.terminal.interactive && (await askAbout(session, waiting));
  return given ? { ...decision, ...given } : undefined;
}

export async function resume(context: Context): Promise<Ending> {
  return inSession(context, await readSettings(context), async (session) => {
    const { client, flags, operands } = session;
    const state = await client.read(operands[0]);
    if (state.finished) return finishedEnding(session, state, state.finished);

    const proposal = await proposalFor(session, state);
    if (!proposal) return state.waiting ? pauseEnding(session, state, state.waiting) : withoutGoAhead(session, state);
    const plan = await client.plan(proposal);
    const screen = await planBlocks(session, plan, spendOf(state));
    if (flags.estimate) return estimateEnding(plan, screen);
    if (!(await goAhead(session, plan, screen))) return withoutGoAhead(session, state);

    await client.decide(proposal);
    return attend(session, state.id, plan.estimate.calls, state.pauses);
  });
}
