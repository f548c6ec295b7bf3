import { describeIssues, Trigger, type Watched } from "@ideasmith/protocol";
import { assignLookups, isEvent, newsLookupsOf } from "@ideasmith/rubrics";
import {
  cadenceOf,
  type DiscoverySetup,
  digestOf,
  History,
  type WatchEvent,
  type WatchState,
  watchedIn,
} from "@ideasmith/workspace";
import type { ClientContext } from "../context.ts";

/** More than any feed shows at once. */
const REMEMBERED = 200;

/** A run by hand counts for the schedule too, and so does one that was started and did not finish. */
export function scheduledEvents(root: string, setup: DiscoverySetup, state: WatchState, now: Date): WatchEvent[] {
  const runs = new History(root).discoveries;
  const isDue = (mode: "features" | "products"): boolean => {
    const cadence = cadenceOf(setup.config, mode);
    const finished = runs.filter(({ kinds }) => kinds.includes(mode === "features" ? "feature" : "product"));
    const started = state.runs.filter(({ cause }) => cause.mode === mode || cause.mode === "both");
    const last = [...finished, ...started]
      .map(({ at }) => at)
      .sort()
      .at(-1);
    const next = cadence && (last === undefined ? now : cadence(new Date(last)));
    return next !== null && next <= now;
  };
  const due = (["features", "products"] as const).filter(
    (mode) => isDue(mode) && (mode === "products" || setup.products.length > 0),
  );
  return due.length > 0 ? [{ id: "schedule", reason: "the schedule", mode: due.length > 1 ? "both" : due[0] }] : [];
}

/** Reads each feed, and notes what it shows in `state`. What a feed shows the first time is its past, and no event. */
export async function readFeedEvents(
  context: ClientContext,
  { config, products }: DiscoverySetup,
  sources: string[] | undefined,
  state: WatchState,
): Promise<WatchEvent[]> {
  const { research } = await context.session();
  const usable = research.survey.sources.filter(({ name }) => sources?.includes(name) ?? true);
  const eventsFrom = async (watched: Watched, product: string | undefined): Promise<WatchEvent[]> => {
    const causes: WatchEvent[] = [];
    for (const sourceQuery of assignLookups(usable, newsLookupsOf(watched))) {
      const outcome = await research.lookUp(sourceQuery, context.signal);
      const problem = outcome.status === "ok" ? outcome.output.error : outcome.problem;
      if (problem !== null) context.say(`The news of ${watched.name} could not be read: ${problem}`);
      if (problem !== null || outcome.status !== "ok") continue;

      const feed = digestOf(sourceQuery.lookup, watched.role, product);
      const entries = outcome.output.passages.map((entry) => ({
        ...entry,
        id: digestOf(feed, entry.url, entry.title),
      }));
      const seen = state.seen[feed];
      state.seen[feed] = [...new Set([...entries.map(({ id }) => id), ...(seen ?? [])])].slice(0, REMEMBERED);
      const events = entries.filter((entry) => seen && !seen.includes(entry.id) && isEvent(watched.role, entry));
      const mode = watched.role === "regulatory" ? "both" : "features";
      causes.push(
        ...events.map(({ id, title }): WatchEvent => ({ id, reason: `${watched.name}: ${title}`, product, mode })),
      );
    }
    return causes;
  };
  const owners = [
    { inputs: config, product: undefined },
    ...config.products.map((inputs) => ({ inputs, product: products.find(({ name }) => name === inputs.name)?.name })),
  ];
  const watching = owners.flatMap(({ inputs, product }) =>
    watchedIn(inputs)
      .filter(({ role }) => role !== "industry")
      .map((watched) => eventsFrom(watched, product)),
  );
  return (await Promise.all(watching)).flat();
}

/** A body is a JSON object, or else plain text that says what happened. */
export function toTriggerEvent({ id: published, body }: { id: string; body: string }): WatchEvent {
  const parsed = Trigger.safeParse(
    body.trimStart().startsWith("{") ? JSON.parse(body) : { reason: body.trim() || undefined },
  );
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  const { id = published, reason = "a message", product, ...rest } = parsed.data;
  if (product !== undefined && /[\\/]|^\./.test(product))
    throw new Error("product: must be a name in the registry, not a path");
  return { ...rest, product, id: `message/${id}`, reason };
}
