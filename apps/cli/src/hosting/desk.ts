import { type Estimate, InputError, notesOf, type RunState, type ScoredIdea, SetupError } from "@ideasmith/protocol";
import { rolesOf } from "@ideasmith/rubrics";
import type { Desk, Quote } from "@ideasmith/web";
import { type Block, decideOn, fileChainSoFar, fileReport, Ledger, type Listed } from "@ideasmith/workspace";
import { type Ending, EXIT } from "../ending.ts";
import { listRuns } from "../listing.ts";
import { PLAIN, toText } from "../terminal/render.ts";
import type { Host, OnChange } from "./host.ts";

function errorOf({ exit, notice = [] }: Ending): SetupError {
  const message = toText(notice, PLAIN).trim();
  return exit === EXIT.failed ? new SetupError(message) : new InputError(message);
}

async function quoteOf(estimating: Promise<Ending>): Promise<Quote> {
  const ending = await estimating;
  if (ending.exit !== EXIT.done) throw errorOf(ending);
  const { calls, usd, maxCalls, maxUsd } = ending.json as Estimate;
  return { blocks: ending.result as Block[], estimate: { calls, usd }, cap: { maxCalls, maxUsd } };
}

function ideasIn(state: RunState): ScoredIdea[] {
  const result = state.finished?.status === "completed" ? state.finished.result : undefined;
  const report = result?.kind === "discover" ? result : notesOf(state, "discovered")[0]?.report;
  return report ? [...report.ideas, ...report.rescored] : [];
}

/** All that the page can do. */
export function deskOf(host: Host): Desk {
  const { client, cwd, terminal, signal } = host.session;
  const settled = new Map<string, Listed>();

  /** Resolves once the run is under way, and leaves its command to stay with it. A job that needs no call is no run. */
  const setGoing = (work: (onChange: OnChange) => Promise<Ending>): Promise<string | null> =>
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
    estimateOf: (id) => quoteOf(host.estimateOf(id)),
    goOn: async (id, goingOn) => void (await setGoing((onChange) => host.goOn(id, goingOn, onChange))),
    cancel: async (id) => client.cancel((await client.read(id)).id),
    reviews: async () =>
      Object.fromEntries([...new Ledger(cwd).ideas].map(([slug, { status, note }]) => [slug, { status, note }])),
    async review(id, slug, { status, note }) {
      // Whoever drove the run may have kept its ideas in another folder, or in none.
      const state = await client.read(id);
      if (state.finished?.status === "completed") await fileReport(cwd, state.finished.result, state);
      else await fileChainSoFar(cwd, state);
      const { solution } = new Ledger(cwd).find(slug);
      if (!ideasIn(state).some((idea) => idea.slug === slug && idea.solution === solution)) {
        throw new InputError(`In this folder, "${slug}" is another run's idea.`, {
          hint: `See it with: ideasmith ideas show ${slug}`,
        });
      }
      return (await decideOn(cwd, slug, status, note)).files;
    },
  };
}
