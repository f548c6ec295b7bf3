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
import { required, rolesOf } from "@ideasmith/rubrics";
import { attend, finishedEnding, showChainSoFar } from "../attend.ts";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { estimateEnding, goAhead, planBlocks, withoutGoAhead } from "../go-ahead.ts";
import { tellOfDamage } from "../journal-given.ts";
import { resumeCommand } from "../next-command.ts";
import { askAbout, capFlags, pauseEnding } from "../pauses.ts";
import { requireRoles } from "../roles.ts";
import { inSession, type Session } from "../session.ts";
import { checked, firstCap, numeric, readSettings } from "../settings.ts";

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

const asksNothing = ({ settings }: Session): boolean =>
  Object.values(settings.asked).every((value) => value === undefined);

/** The message that would take the run further, unless its pause has no answer yet. */
async function proposalFor(session: Session, state: RunState): Promise<Decision | Resumption | undefined> {
  const { id, waiting, terms } = state;
  const { asked } = session.settings;
  const reply = replyOf(session, state);
  if (!waiting) return { kind: "resume", id, ...asked };

  // The settings' cap serves as for a new run, but never replaces one that was agreed.
  const caps = terms?.cap ? {} : firstCap(session.settings);
  const decision: Decision = { kind: "decide", id, waiting: waiting.n, ...asked, ...caps, ...reply };
  const unanswered =
    waiting.reason === "cap"
      ? asksNothing(session)
      : "about" in waiting && !(reply.answer ?? reply.pick ?? reply.force);
  if (session.flags.estimate) return { ...decision, force: true };
  if (!unanswered) return decision;
  const given = session.terminal.interactive && (await askAbout(session, waiting));
  return given ? { ...decision, ...given } : undefined;
}

export async function resume(context: Context): Promise<CommandResult> {
  return inSession(context, await readSettings(context), async (session) => {
    const { client, flags, operands, settings } = session;
    const state = await client.read(operands[0]);
    const { id, finished, waiting } = state;
    if (finished) return finishedEnding(session, state, finished);

    tellOfDamage(session, state.damage);
    await showChainSoFar(session, state);
    const proposal = await session.gate.screen(await proposalFor(session, state));
    if (!proposal) return pauseEnding(session, state, required(waiting, "the open pause"));
    const plan = await client.plan(proposal);
    const screen = await planBlocks(session, plan, { spent: spendOf(state) });
    if (flags.estimate) return estimateEnding(session, plan, screen);

    // A swarm goes on by itself, so following one of its runs spends nothing new.
    if (settings.broker && !waiting && asksNothing(session)) await requireRoles(session, rolesOf(plan.request));
    else if (await goAhead(session, plan, screen)) await client.decide(proposal);
    else return { ...withoutGoAhead(id), next: resumeCommand(session, id, ...capFlags(settings.asked)) };
    return attend(session, id, plan, state.pauses);
  });
}
