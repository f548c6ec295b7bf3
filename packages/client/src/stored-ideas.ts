import {
  badRequest,
  completedReport,
  forgesIn,
  hasCode,
  Id,
  InputError,
  notesOf,
  parseFields,
  type Report,
  Review,
  type ScoredIdea,
  type StoredIdea,
} from "@ideasmith/protocol";
import {
  briefIdea,
  changeHistory,
  fileDiscoverySoFar,
  fileReport,
  type History,
  importIdeas,
  locateReport,
  type ReviewedIdea,
  readHistory,
  reviewIdea,
} from "@ideasmith/workspace";
import type { ClientContext } from "./context.ts";
import { isName } from "./given-idea.ts";
import { type IdeaNumbers, type NumbersOptions, reworkNumbers } from "./numbers.ts";

function unlessUnknown(error: unknown): undefined {
  if (!hasCode(error, "unknown-run")) throw error;
}

/** The ideas of the workspace. Nothing here spends. */
export class StoredIdeas {
  readonly #context: ClientContext;

  /** @internal */
  constructor(context: ClientContext) {
    this.#context = context;
  }

  /** Discovered ones come first, the best at the top. `damage` names the lines of the history that cannot be read. */
  list(): { ideas: StoredIdea[]; damage: string[] } {
    const history = readHistory(this.#context.cwd);
    const others = [...history.ideas.values()].filter(({ discovered }) => !discovered);
    const discovered = history.discovered().map(({ slug }) => history.find(slug));
    return { ideas: [...discovered, ...others.reverse()], damage: history.damage };
  }

  find(slug: string): StoredIdea {
    return readHistory(this.#context.cwd).find(slug);
  }

  /** Whether what a person typed stands for a known idea or a file, and is no idea in words. */
  isName(typed: string): boolean {
    return isName(this.#context.cwd, typed);
  }

  /** With `runId`, the slug is the one that this run gave the idea, which the history may have changed. */
  async review(slug: string, review: Review, runId?: string): Promise<ReviewedIdea> {
    const parsed = await this.#context.gate().screen(parseFields(Review, review));
    return reviewIdea(this.#context.cwd, runId === undefined ? slug : await this.#slugInHistory(runId, slug), parsed);
  }

  /** Works an idea's numbers out again. `name` is its slug, or the id of a run that forged it. */
  async numbers(name: string, options: NumbersOptions = {}): Promise<IdeaNumbers> {
    const { cwd } = this.#context;
    const { slug, runId = options.runId } = await this.#findForged(name, options.place);
    const rework = (history: History): IdeaNumbers => reworkNumbers(history, history.find(slug), { ...options, runId });
    return options.set || options.reset ? changeHistory(cwd, rework) : rework(readHistory(cwd));
  }

  brief(slug: string): Promise<ReviewedIdea> {
    return briefIdea(this.#context.cwd, slug);
  }

  import(file: string): Promise<{ ideas: ScoredIdea[]; known: number }> {
    return importIdeas(this.#context.gate(), file);
  }

  /** A run that the history lacks is filed first. Any other name is taken for a slug. */
  async #findForged(name: string, place: number | undefined): Promise<{ slug: string; runId?: string }> {
    const { cwd } = this.#context;
    const history = readHistory(cwd);
    if (history.ideas.has(name) || !Id.safeParse(name).success) return { slug: name };
    const state = await (await this.#context.session()).runs.read(name).catch(unlessUnknown);
    if (!state) return { slug: name };
    const report = completedReport(state);
    let forges = forgesIn(report && locateReport(history, report));
    if (report && forges.some(({ slug }) => !slug)) forges = forgesIn(await fileReport(cwd, report, state));
    const slugs = forges.map(({ slug }) => slug);
    if (place === undefined && slugs.length > 1)
      throw badRequest(`Run ${name} forged several ideas. Name one: ${slugs.join(", ")}.`);
    const slug = slugs[place ?? 0];
    if (!slug) throw badRequest(`Run ${name} has no forged result.`);
    return { slug, runId: state.id };
  }

  /** Whoever drove the run may have kept its ideas in another folder, or in none. So it is filed here first. */
  async #slugInHistory(runId: string, name: string): Promise<string> {
    const { cwd } = this.#context;
    const state = await (await this.#context.session()).runs.read(runId);
    const [report, noted] = [completedReport(state), notesOf(state, "discovered")[0]?.report];
    const filed = noted ? await fileDiscoverySoFar(cwd, state) : report && (await fileReport(cwd, report, state));
    const slugsIn = (one: Report | undefined): string[] =>
      one?.kind === "discover" ? [...one.ideas, ...one.rescored].map(({ slug }) => slug) : [];
    const slug = slugsIn(filed)[slugsIn(noted ?? report).indexOf(name)];
    if (slug === undefined)
      throw new InputError(`There is no idea "${name}" in this run.`, { code: "unknown-idea", name });
    return slug;
  }
}
