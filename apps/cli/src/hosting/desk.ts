import {
  type DiscoveryReport,
  type Estimate,
  InputError,
  notesOf,
  type RunState,
  SetupError,
} from "@ideasmith/protocol";
import { type Block, type Listed, PLAIN, toText } from "@ideasmith/reports";
import { rolesOf } from "@ideasmith/rubrics";
import type { Desk, Quote } from "@ideasmith/web";
import { decideOn, fileChainSoFar, fileReport, Ledger, withDiscoveryFiles } from "@ideasmith/workspace";
import { type CommandResult, EXIT } from "../command-result.ts";
import { listRuns } from "../listing.ts";
import type { Host, OnChange } from "./host.ts";

function errorOf({ exit, notice = [] }: CommandResult): SetupError {
  const message = toText(notice, PLAIN).trim();
  return exit === EXIT.failed ? new SetupError(message) : new InputError(message);
}

async function quoteOf(estimating: Promise<CommandResult>): Promise<Quote> {
  const ending = await estimating;
  if (ending.exit !== EXIT.done) throw errorOf(ending);
  const { calls, usd, maxCalls, maxUsd } = ending.json as Estimate;
  return { blocks: ending.result as Block[], estimate: { calls, usd }, cap: { maxCalls, maxUsd } };
}

/** The page shows the slug that the run gave an idea. The ledger has another for it if that one was taken. */
function slugInLedger(root: string, state: RunState, shown: string): string {
  const result = state.finished?.status === "completed" ? state.finished.result : undefined;
  const report = result?.kind === "discover" ? result : notesOf(state, "discovered")[0]?.report;
  const slugsIn = ({ ideas, rescored }: DiscoveryReport): string[] => [...ideas, ...rescored].map(({ slug }) => slug);
  const slug = report && slugsIn(withDiscoveryFiles(root, report))[slugsIn(report).indexOf(shown)];
  if (slug === undefined) throw new InputError(`There is no idea "${shown}" in this run.`);
  return slug;
}

/** All that the page can do. */
export function deskOf(host: Host): Desk {
  const { client, cwd, terminal, signal } = host.session;
  const settled = new Map<string, Listed>();

  /** Resolves once the run is under way, and leaves its command to stay with it. A job that needs no call is no run. */
  const setGoing = (work: (onChange: OnChange) => Promise<CommandResult>): Promise<string | null> =>
    new Promise((going, refused) => {
      work(({ id }) => going(id)).then((ending) => {
        if (ending.exit === EXIT.done) going(null);
        else refused(errorOf(ending));
        if (ending.exit === EXIT.failed && !signal.aborted) terminal.tell(ending.notice ?? []);
      }, refused);
    });

  return {
    list: (limit) => listRuns(client, limit, settled),
    read: (id) => client.read(id),
    watch: (id, follower) => client.watch(id, follower),
    async pulseOf(state) {
      const request = state.requested?.request;
      const driven = await client.isDriven(state);
      return { driven, missingRoles: request && !state.waiting ? await client.missingRoles(rolesOf(request)) : [] };
    },
    estimate: (order) => quoteOf(host.estimate(order)),
    start: (order) => setGoing((onChange) => host.start(order, onChange)),
    estimateCost: (id) => quoteOf(host.estimateCost(id)),
    goOn: async (id, goingOn) => void (await setGoing((onChange) => host.goOn(id, goingOn, onChange))),
    cancel: async (id) => client.cancel((await client.read(id)).id),
    reviews: async () =>
      Object.fromEntries([...new Ledger(cwd).ideas].map(([slug, { status, note }]) => [slug, { status, note }])),
    async review(id, slug, { status, note }) {
      // Whoever drove the run may have kept its ideas in another folder, or in none.
      const state = await client.read(id);
      if (state.finished?.status === "completed") await fileReport(cwd, state.finished.result, state);
      else await fileChainSoFar(cwd, state);
      return (await decideOn(cwd, slugInLedger(cwd, state, slug), status, note)).files;
    },
  };
}
