import {
  badRequest,
  type Entry,
  isJobInput,
  type JobInput,
  type Message,
  type Plan,
  type Proposal,
  pauseRequest,
  type RunState,
  unknownRun,
} from "@ideasmith/protocol";
import { resolveRequest } from "@ideasmith/rubrics";
import { isTaken, type Journal, type Orchestrator, readRun } from "@ideasmith/runtime";
import { type DriverOptions, drive } from "./driver/drive.ts";
import { findRedo } from "./driver/redo.ts";
import { makePlan, type Policy } from "./plan.ts";

export interface OrchestratorOptions extends Omit<DriverOptions, "priceOf" | "ceiling"> {
  journal: Journal;
  policy: Policy;
}

async function planProposal(proposal: Proposal, state: RunState | undefined, policy: Policy): Promise<Plan> {
  if (isJobInput(proposal)) return makePlan(resolveRequest(proposal), proposal, policy);
  if (!state?.requested) throw unknownRun(proposal.id);
  if (proposal.kind === "decide" && proposal.waiting === state.waiting?.n && state.waiting.reason === "several") {
    const { ideas } = state.waiting;
    if (!proposal.force && !ideas[(proposal.pick ?? 0) - 1]) {
      throw badRequest(`Pick one of the ideas by its number, from 1 to ${ideas.length}.`);
    }
  }
  return makePlan(state.requested.request, proposal, policy, state, await findRedo(state));
}

function requested(input: JobInput & { id: string }, policy: Policy): Entry {
  const { id, attended = false } = input;
  const bringsCap = input.maxCalls !== undefined || input.maxUsd !== undefined;
  const standing = bringsCap || attended ? undefined : policy.standingMaxUsd;
  const options = { ...input, maxUsd: input.maxUsd ?? standing };
  const { request, casting, cap } = makePlan(resolveRequest(input), options, policy);
  const terms = { casting, cap: bringsCap || standing !== undefined ? cap : null };
  return { type: "requested", runId: id, request, terms, attended };
}

/** The record that a message about a stored run leaves, if it still has anything to say. */
async function entryFor(
  message: Exclude<Message, JobInput>,
  state: RunState,
  policy: Policy,
): Promise<Entry | undefined> {
  if (state.finished) return undefined;
  if (!state.requested) throw unknownRun(message.id);
  if (message.kind !== "decide" && message.kind !== "resume") {
    if (message.kind === "pause") return state.waiting ? undefined : pauseRequest(state);
    return { type: "finished", status: "cancelled", reason: "A person cancelled the run." };
  }
  const { casting, cap, redo } = await planProposal(message, state, policy);
  // An answer to some other question is no go-ahead to pay again. The driver then asks for one.
  const isGoAhead = (message.maxCalls ?? message.maxUsd) !== undefined || state.waiting?.reason === "go-ahead";
  const agreed = { terms: { casting, cap }, outdated: isGoAhead ? redo?.tries : undefined };
  if (message.kind === "resume")
    return state.waiting ? undefined : { type: "resumed", n: state.resumptions + 1, ...agreed };
  const { waiting: n, answer, pick, force } = message;
  return n === state.waiting?.n ? { type: "decision", n, ...agreed, reply: { answer, pick, force } } : undefined;
}

export function createOrchestrator({ journal, policy, ...driving }: OrchestratorOptions): Orchestrator {
  async function entryOf(message: Message & { id: string }): Promise<Entry | undefined> {
    if (!isJobInput(message)) return entryFor(message, await readRun(journal, message.id), policy);
    return (await isTaken(journal, message.id)) ? undefined : requested(message, policy);
  }

  return {
    plan: async (proposal) =>
      planProposal(proposal, isJobInput(proposal) ? undefined : await readRun(journal, proposal.id), policy),
    receive: async (message) => {
      const entry = await entryOf(message);
      if (entry) await journal.record(message.id, entry);
    },
    drive: (run, holder) => drive({ ...driving, priceOf: policy.priceOf, ceiling: policy.ceiling }, run, holder),
  };
}
