import { isDeepStrictEqual } from "node:util";
import { badField, InputName, type Numbers, type OwnFigures, type StoredIdea } from "@ideasmith/protocol";
import { applyFigures, differsFrom, type GivenFigures, listed, parseFigures, workOutNumbers } from "@ideasmith/rubrics";
import type { History } from "@ideasmith/workspace";

export interface NumbersOptions {
  /** They are kept, as the founder's own. */
  set?: GivenFigures | undefined;
  /** First drops those that were set before. */
  reset?: boolean | undefined;
  /** Of an earlier forge than the latest. */
  runId?: string | undefined;
  /** Where the name is that of a run which forged several ideas: which of them, counting from 0. */
  place?: number | undefined;
}

export interface IdeaNumbers {
  slug: string;
  /** The forge that they belong to, if the idea has had one. */
  runId: string | undefined;
  /** Null until every input has a value. */
  numbers: Numbers | null;
  /** All that the founder has set. */
  figures: OwnFigures;
  /** The forge's memo shows other figures than these. */
  outdatesMemo: boolean;
}

const latestForge = ({ events }: StoredIdea): string | undefined =>
  events.findLast(({ kind }) => kind === "forge")?.runId;

/** With `set` or `reset` it appends to the history, whose lock the caller must hold. */
export function reworkNumbers(
  history: History,
  idea: StoredIdea,
  { set = {}, reset, runId = latestForge(idea) }: NumbersOptions,
): IdeaNumbers {
  const { basis = null, figures: before = {} } = idea.numbers.findLast((one) => one.runId === runId) ?? {};
  const given = parseFigures(set);
  const figures = { ...(reset ? {} : before), ...given };
  const applied = applyFigures(basis, figures);
  if (!applied && Object.keys(given).length > 0) {
    const missing = listed(InputName.options.filter((name) => !figures[name]));
    throw badField("set", `${idea.slug} has no numbers yet, so it also needs ${missing}`);
  }
  if (!isDeepStrictEqual(figures, before)) history.append({ type: "figures", ideaId: idea.id, runId, figures });
  const outdatesMemo = basis !== null && differsFrom(applied, basis);
  return { slug: idea.slug, runId, numbers: applied && workOutNumbers(applied), figures, outdatesMemo };
}
