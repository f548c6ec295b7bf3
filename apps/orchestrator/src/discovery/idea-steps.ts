import { findingText, Shortlist } from "@ideasmith/rubrics";
import { forEachTarget, type Researched, type Target, teamContextOf } from "./discovery-context.ts";

const EARLIER_SHOWN = 15;

/** Each segment is written for by itself, since one brainstorm over everything converges on the obvious. */
export const propose = forEachTarget(async (target, discovery) => {
  const customers = target.research.find(({ segment }) => segment === "customers")?.findings ?? [];
  const index = new Shortlist<string>();
  for (const { title, gist, status } of target.scope.earlier) index.add(`${title} (${status})`, `${title} ${gist}`);

  const proposeFrom = async ({ segment, findings: own }: Researched): Promise<Target["proposed"]> => {
    if (segment === "customers") return [];
    // Customers are heard even where the market was not, but in one segment only.
    const isTheirs = segment === "user-signal" || segment === "market-gap";
    if (own.length === 0 && !(isTheirs && customers.length > 0)) return [];
    const findings = [...own, ...customers].map((finding) => ({ id: finding.id, text: findingText(finding) }));
    const earlier = index.nearest([...own, ...customers].map(({ claim }) => claim).join(" "), EARLIER_SHOWN);
    const { ideas } = await discovery.effects.perform(`${target.id}-${segment}-ideas`, {
      kind: "ideas",
      input: { setting: teamContextOf(target, discovery), topic: segment, findings, earlier },
    });
    return ideas.map((idea) => ({ ...idea, segment }));
  };
  return { proposed: (await Promise.all(target.research.map(proposeFrom))).flat() };
});
