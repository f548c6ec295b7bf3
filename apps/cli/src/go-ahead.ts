import { type Download, fetchLocal, missingDownloads, routeOf, shortName } from "@ideasmith/models";
import { type CapOptions, LOCAL_MODEL, type Plan, Seat, type SourceInfo, type Spend } from "@ideasmith/protocol";
import { type Block, capText, dollars, heading, list, paragraph, spendText } from "@ideasmith/reports";
import { chosenSources, plannedCalls, rolesOf, sourcesOf } from "@ideasmith/rubrics";
import type { Item } from "./batch-items.ts";
import { type CommandResult, EXIT } from "./command-result.ts";
import { adviceOn, isExact, notesOn, researches, titleOf } from "./plan-screen.ts";
import { requireRoles } from "./roles.ts";
import type { Session } from "./session.ts";

function seatsOf({ request }: Plan): Seat[] {
  return Seat.options.filter((seat) => plannedCalls(request).some((calls) => calls.seat === seat));
}

const modelsOf = (plan: Plan): string[] => [...new Set(seatsOf(plan).map((seat) => plan.casting[seat].model))];

/** The models that this process itself will call. In a swarm, that is the agents' business. */
const modelsHere = ({ settings }: Session, plan: Plan): string[] => (settings.broker ? [] : modelsOf(plan));

function modelsText(plan: Plan, { settings: { access, broker } }: Session): string {
  const describe = (model: string): string => {
    const seats = seatsOf(plan).filter((seat) => plan.casting[seat].model === model);
    const roles = seats.length < seatsOf(plan).length ? ` for ${seats.join(", ")}` : "";
    if (broker) return model + roles;
    if (model === LOCAL_MODEL) return `${shortName(access.local.model)} on this machine${roles}`;
    const served = access.endpoint && routeOf(model, access).via === "endpoint";
    const url = served ? access.endpoint?.url : access.anthropic?.baseURL;
    return `${model}${url ? ` at ${url}` : ""}${roles}`;
  };
  return modelsOf(plan).map(describe).join("; ");
}

function costText({ estimate: { usd } }: Plan): string {
  if (!usd) return "not known, as a model has no price. So the cap is a number of calls.";
  if (usd.high === 0) return "nothing";
  return `${dollars(usd.low)} to ${dollars(usd.high)}, depending on how long the models think`;
}

const downloadText = ({ name, megabytes }: Download): string =>
  `${name} (${megabytes ? `${megabytes} MB` : "size not known"})`;

/** Undefined while no research agent says what it has. */
async function sourcesIn({ client }: Session, { request }: Plan): Promise<SourceInfo[] | undefined> {
  const wanted = sourcesOf(request);
  if (wanted?.length === 0) return [];
  const survey = await client.survey();
  return survey && chosenSources(survey, wanted).sources;
}

function sourcesText(sources: SourceInfo[] | undefined): string {
  if (!sources) return "whichever sources the research agent has. None is running to say.";
  if (sources.length === 0) return "no source";
  const lines = sources.map(({ name, reaches, budget, readsPages }) => {
    const cited = readsPages ? ", and the pages that it cites" : "";
    return `\n${name} (${reaches}${cited}), up to ${budget} lookups`;
  });
  return `these sources. What they charge is not in the cost or the cap.${lines.join("")}`;
}

/** What a person sees before anything is spent. `spent` is given for a run that has begun, and `ideas` for a batch. */
export async function planBlocks(
  session: Session,
  plan: Plan,
  { spent, ideas }: { spent?: Spend; ideas?: number } = {},
): Promise<Block[]> {
  const { request, estimate, cap } = plan;
  const downloads = modelsHere(session, plan).includes(LOCAL_MODEL)
    ? await missingDownloads(session.settings.access.local)
    : [];
  const { files, removed } = session.gate;
  const withCap = !session.host?.showsCap;
  const items: Item[] = [
    { label: "Models", text: modelsText(plan, session) },
    { label: "Calls", text: `${isExact(request) ? "" : "at most "}${estimate.calls}` },
    { label: "Cost", text: costText(plan) },
    ...(withCap ? [{ label: "Hard cap", text: capText(cap) }] : []),
    ...(researches(request) ? [{ label: "Queries go to", text: sourcesText(await sourcesIn(session, plan)) }] : []),
    ...(files.size > 0 ? [{ label: "A model gets text from", text: [...files].sort().join(", ") }] : []),
    ...(removed ? [{ label: "Taken out of your text", text: removed }] : []),
    ...(spent ? [{ label: "Spent so far", text: spendText(spent) }] : []),
    ...(downloads.length > 0 ? [{ label: "To download, once", text: downloads.map(downloadText).join(" and ") }] : []),
  ];
  const tight = cap.maxCalls < estimate.calls || (cap.maxUsd ?? Number.POSITIVE_INFINITY) < (estimate.usd?.low ?? 0);
  const warning: Block = { kind: "warning", text: "The cap is below the estimate, so expect the run to pause at it." };
  return [
    heading(2, titleOf(request, ideas)),
    list(items),
    ...(tight && withCap ? [warning] : []),
    // The advice names flags, which the page and an assistant do not have.
    ...(spent ? [] : [...notesOn(request), ...(session.host ? [] : adviceOn(request))].map(paragraph)),
  ];
}

export async function estimateEnding(session: Session, plan: Plan, screen: Block[]): Promise<CommandResult> {
  const sources = researches(plan.request) ? await sourcesIn(session, plan) : undefined;
  const files = session.gate.files.size > 0 ? [...session.gate.files].sort() : undefined;
  return { exit: EXIT.done, json: { ...plan.estimate, ...plan.cap, sources, files }, result: screen };
}

/** Shows the plan and asks. On a yes, its models are made ready before it resolves. */
export async function goAhead(session: Session, plan: Plan, screen: Block[]): Promise<boolean> {
  const { terminal, flags, settings, models, signal } = session;
  const here = modelsHere(session, plan);
  for (const model of here) routeOf(model, settings.access);
  await requireRoles(session, rolesOf(plan.request));
  terminal.tell(screen);
  if (!(flags.yes || (terminal.interactive && (await terminal.confirm("Go ahead?"))))) return false;

  if (here.includes(LOCAL_MODEL)) await fetchLocal(settings.access.local, (line) => terminal.say(line), signal);
  await Promise.all(here.map(models.warm));
  return true;
}

/** The plan's cap, as a message gives it. */
export const agreedTo = ({ cap }: Plan): CapOptions => ({ maxCalls: cap.maxCalls, maxUsd: cap.maxUsd ?? undefined });

export function withoutGoAhead(runId: string | null, flags = "--yes"): CommandResult {
  const message = `Nothing is ${runId ? "spent" : "fetched, stored or spent"} without a go-ahead. ${flags} gives it.`;
  return {
    exit: EXIT.waiting,
    json: { runId, status: "waiting", reason: "go-ahead", message },
    notice: [paragraph(message)],
  };
}
