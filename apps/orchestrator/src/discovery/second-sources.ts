import type { Finding, Provenance } from "@ideasmith/protocol";
import {
  hasPlainSearch,
  inTurn,
  marksOf,
  mergeMethods,
  methodOf,
  pageOf,
  passagesOf,
  required,
  type SourceQuery,
  verificationOf,
} from "@ideasmith/rubrics";
import { runQueries } from "../research/research-steps.ts";
import {
  type DiscoveryContext,
  forEachTarget,
  type Researched,
  type Target,
  type Targets,
} from "./discovery-context.ts";

const PASSAGES_FOR_A_CLAIM = 3;

/** Findings with one source that an idea rests on. A finding's keywords go once they have been searched for. */
function doubtfulIn(target: Target, { findings }: Researched): Finding[] {
  const relied = new Set(target.proposed.flatMap((idea) => idea.findings));
  return findings.filter(
    ({ id, verification, keywords }) => relied.has(id) && verification === "UNVERIFIED" && keywords !== null,
  );
}

const isNewTo = ({ sources }: Finding, source: Provenance): boolean =>
  !source.secondHand &&
  !marksOf(sources).some(({ origin, page }) => origin === source.origin || page === pageOf(source));

async function confirm(
  target: Target,
  researched: Researched,
  sourceQueries: Map<Finding, SourceQuery | undefined>,
  { effects, sources: available }: DiscoveryContext,
): Promise<Researched> {
  const id = `${target.id}-${researched.segment}-second`;
  const doubtful = doubtfulIn(target, researched);
  const sought = doubtful.filter((finding) => sourceQueries.get(finding));
  const queries = sought.flatMap((finding) => sourceQueries.get(finding) ?? []);
  const answers = await runQueries(effects, id, queries);
  const fromOthers = answers.map(({ passages }, index) => ({
    passages: passages
      .filter((passage) => isNewTo(required(sought[index], "the finding"), passage))
      .slice(0, PASSAGES_FOR_A_CLAIM),
  }));
  const passages = passagesOf(fromOthers);
  const claims = sought.map(({ claim }) => claim);
  const { support } =
    passages.length > 0
      ? await effects.perform(`${id}-source`, {
          kind: "second-source",
          input: { claims, passages },
          fallback: { support: [] },
        })
      : { support: [] };

  const checked = (finding: Finding): Finding => {
    const index = sought.indexOf(finding);
    if (answers[index]?.error !== null) return finding;
    // Another claim's search may have brought back this one's own page.
    const sources = [...finding.sources, ...(support[index] ?? []).filter((source) => isNewTo(finding, source))];
    return { ...finding, sources, verification: verificationOf({ sources }), keywords: null };
  };
  const overBudget = hasPlainSearch(available) ? doubtful.length - sought.length : 0;
  const method = mergeMethods([researched.method, methodOf(answers, overBudget)]);
  return { ...researched, findings: researched.findings.map(checked), method };
}

/** One more search for each, for as long as the budgets last. */
export function seekSecondSources(discovery: DiscoveryContext): Promise<Targets> {
  const { targets, sources, budget } = discovery;
  const doubtful = inTurn(
    targets.flatMap((target) => target.research.map((researched) => doubtfulIn(target, researched))),
  );
  const search = (keywords: string): SourceQuery | undefined =>
    budget.oneSearch(sources, { question: keywords, keywords });
  const sourceQueries = new Map(doubtful.map((finding) => [finding, search(finding.keywords ?? "")]));
  return forEachTarget(async (target) => ({
    research: await Promise.all(target.research.map((one) => confirm(target, one, sourceQueries, discovery))),
  }))(discovery);
}
