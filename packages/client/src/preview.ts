import { fetchLocal, missingDownloads, routeOf, shortName } from "@ideasmith/models";
import {
  type CapOptions,
  type Estimate,
  type JobKind,
  type JobRequest,
  LOCAL_MODEL,
  type Plan,
  type Redo,
  Seat,
  type SourceInfo,
  sourcesNamed,
} from "@ideasmith/protocol";
import type { Preview } from "@ideasmith/reports";
import { chosenSources, hasPlainSearch, plannedCalls, rolesOf, sourcesOf } from "@ideasmith/rubrics";
import type { Runs } from "@ideasmith/runtime";
import type { PrivacyGate } from "@ideasmith/workspace";
import type { ClientContext } from "./context.ts";
import { missingRolesError } from "./roles.ts";
import type { Run } from "./run.ts";
import type { Settings } from "./settings/settings.ts";

/** What `--estimate --json` prints. `maxCalls` and `maxUsd` are the cap that a go-ahead would get. */
export interface CostEstimate extends Estimate {
  sources?: SourceInfo[] | undefined;
  files?: string[] | undefined;
  /** Stored results that would be asked for again. */
  redo?: Omit<Redo, "tries"> | undefined;
}

/** A job that is ready to go, and has spent and stored nothing. */
export interface Prepared<Started = Run, Kind extends JobKind = JobKind> {
  estimate: CostEstimate;
  /** Unset where it makes no call, and so needs no go-ahead. */
  preview?: Preview & { request: JobRequest<Kind> };
  /** The swarm is at work on it, so `start` only follows it. */
  alreadyRunning?: boolean;
  /** Rejects if a model or a role that it needs is not there. `start` looks too. */
  check(): Promise<void>;
  /** Gives the go-ahead, under the estimate's cap. */
  start(): Promise<Started>;
}

export const prepareWithoutCalls = <Started>(start: () => Promise<Started>): Prepared<Started> => ({
  estimate: { calls: 0, maxCalls: 0, usd: { low: 0, high: 0 }, maxUsd: 0 },
  check: async () => {},
  start,
});

/** The plan's cap, as a message gives it. */
export const agreedTo = ({ cap }: Plan): CapOptions => ({ maxCalls: cap.maxCalls, maxUsd: cap.maxUsd ?? undefined });

function describeModels({ request, casting }: Plan, { access, broker }: Settings): Preview["models"] {
  const seats = Seat.options.filter((seat) => plannedCalls(request).some((calls) => calls.seat === seat));
  return [...new Set(seats.map((seat) => casting[seat].model))].map((name) => {
    const own = seats.filter((seat) => casting[seat].model === name);
    const model = { name, place: "", seats: own.length < seats.length ? own : [] };
    if (broker) return model;
    if (name === LOCAL_MODEL) return { ...model, name: shortName(access.local.model), place: " on this machine" };
    const served = access.endpoint && routeOf(name, access).via === "endpoint";
    const url = served ? access.endpoint?.url : access.anthropic?.baseURL;
    return { ...model, place: url ? ` at ${url}` : "" };
  });
}

async function listSources(runs: Runs, wanted: string[] | null): Promise<SourceInfo[] | null> {
  if (wanted?.length === 0) return [];
  const survey = await runs.survey();
  return survey ? chosenSources(survey, wanted).sources : null;
}

type Details = Partial<Pick<Preview, "remarks" | "modelUnset" | "spent" | "runs">> & {
  gate: PrivacyGate;
  detach?: boolean;
};

/** `begin` is called once the plan's models are ready. */
export async function preparePlan<Started>(
  context: ClientContext,
  plan: Plan,
  { gate, detach, remarks = [], modelUnset = false, ...details }: Details,
  begin: () => Promise<Started>,
): Promise<Prepared<Started>> {
  const { runs, settings, models } = await context.session();
  const { access, broker } = settings;
  // In a swarm, the models are the agents' business.
  const here = new Set(broker ? [] : plannedCalls(plan.request).map(({ seat }) => plan.casting[seat].model));
  const wanted = sourcesOf(plan.request);
  const sources = wanted === undefined ? undefined : await listSources(runs, wanted);
  const unasked = plan.request.kind === "forge" && wanted === undefined && !details.spent;
  const onOffer = unasked ? await listSources(runs, sourcesNamed(context.options.sources)) : null;
  const files = [...gate.files].sort();
  const downloads = here.has(LOCAL_MODEL) ? await missingDownloads(access.local) : [];
  const redo = plan.redo && { steps: plan.redo.steps, calls: plan.redo.calls, usd: plan.redo.usd };

  let isChecked = false;
  async function check(): Promise<void> {
    if (isChecked) return;
    for (const model of here) routeOf(model, access);
    const missing = await runs.missingRoles(rolesOf(plan.request));
    // A run that is left to the swarm can wait there for a role. One that a person waits for should not.
    if (missing.length > 0 && !detach) throw missingRolesError(missing);
    if (missing.length > 0) context.say(missingRolesError(missing, " The run will wait for it.").message);
    isChecked = true;
  }

  async function start(): Promise<Started> {
    if (here.has(LOCAL_MODEL)) await fetchLocal(access.local, (line) => context.say(line), context.signal);
    await Promise.all([...here].map(models.warm));
    return begin();
  }

  let started: Promise<Started> | undefined;
  return {
    estimate: {
      ...plan.estimate,
      ...plan.cap,
      sources: sources ?? undefined,
      files: files[0] ? files : undefined,
      redo,
    },
    preview: {
      ...plan,
      ...details,
      models: describeModels(plan, settings),
      modelUnset,
      sources,
      researchAt: onOffer?.filter((source) => hasPlainSearch([source])).map(({ name }) => name) ?? [],
      files,
      removed: gate.removed,
      downloads,
      remarks,
    },
    check,
    // One go-ahead is one run, however often it is given.
    start: () => check().then(() => (started ??= start())),
  };
}
