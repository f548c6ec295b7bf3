import {
  type Entry,
  InputError,
  isSubmission,
  type Message,
  type Plan,
  type Proposal,
  type RunState,
  type Submission,
} from "@ideasmith/protocol";
import { isTaken, type Journal, type Orchestrator, readRun } from "@ideasmith/runtime";
import { type DriverOptions, drive } from "./driver/drive.ts";
import { type Policy, planOf } from "./plan.ts";
import { requestOf } from "./requests.ts";

export interface OrchestratorOptions extends Omit<DriverOptions, "priceOf" | "ceiling"> {
  journal: Journal;
  policy: Policy;
}

function planFor(proposal: Proposal, state: RunState | undefined, policy: Policy): Plan {
  if (isSubmission(proposal)) return planOf(requestOf(proposal), proposal, policy);
  if (!state?.requested) throw new InputError(`There is no run "${proposal.id}".`);
  if (proposal.kind === "decide" && proposal.waiting === state.waiting?.n && state.waiting.reason === "several") {
    const { ideas } = state.waiting;
    if (!proposal.force && !ideas[(proposal.pick ?? 0) - 1]) {
      throw new InputError(`Pick one of the ideas by its number, from 1 to ${ideas.length}.`);
    }
  }
  return planOf(state.requested.request, proposal, policy, state);
}

function requested(submission: Submission & { id: string }, policy: Policy): Entry {
  const { id, attended = false } = submission;
  const bringsCap = submission.maxCalls !== undefined || submission.maxUsd !== undefined;
  const standing = bringsCap || attended ? undefined : policy.standingMaxUsd;
  const { request, casting, cap } = planOf(
    requestOf(submission),
    { ...submission, maxUsd: submission.maxUsd ?? standing },
    policy,
  );
  const terms = { casting, cap: bringsCap || standing !== undefined ? cap : null };
  return { type: "requested", runId: id, request, terms, attended };
}

/** The record that a message about a stored run leaves, if it still has anything to say. */
function entryFor(message: Exclude<Message, Submission>, state: RunState, policy: Policy): Entry | undefined {
  if (state.finished) return undefined;
  if (!state.requested) throw new InputError(`There is no run "${message.id}".`);
  if (message.kind === "cancel")
    return { type: "finished", status: "cancelled", reason: "A person cancelled the run." };

  const { casting, cap } = planFor(message, state, policy);
  if (message.kind === "resume") {
    return state.waiting ? undefined : { type: "resumed", n: state.resumptions + 1, terms: { casting, cap } };
  }
  const { waiting: n, answer, pick, force } = message;
  if (n !== state.waiting?.n) return undefined;
  return { type: "decision", n, terms: { casting, cap }, reply: { answer, pick, force } };
}

export function createOrchestrator({ journal, policy, ...driving }: OrchestratorOptions): Orchestrator {
  async function entryOf(message: Message & { id: string }): Promise<Entry | undefined> {
    if (!isSubmission(message)) return entryFor(message, await readRun(journal, message.id), policy);
    return (await isTaken(journal, message.id)) ? undefined : requested(message, policy);
  }

  return {
    plan: async (proposal) =>
      planFor(proposal, isSubmission(proposal) ? undefined : await readRun(journal, proposal.id), policy),
    receive: async (message) => {
      const entry = await entryOf(message);
      if (entry) await journal.record(message.id, entry);
    },
    drive: (run, holder) => drive({ ...driving, priceOf: policy.priceOf, ceiling: policy.ceiling }, run, holder),
  };
}
