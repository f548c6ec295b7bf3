import { InputError, type JobInput, LOCAL_MODEL, sourcesNamed } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/reports";
import { didYouMean, mergeModelOptions } from "@ideasmith/rubrics";
import { HISTORY_FILE, History, type PrivacyGate } from "@ideasmith/workspace";
import type { ClientContext } from "./context.ts";
import type { GivenIdea } from "./given-idea.ts";
import type { ReadJob } from "./job-reader.ts";
import { parseRequest, type RunRequest, readerFor } from "./jobs.ts";
import type { ClientOptions } from "./options.ts";
import { findDefaultModel } from "./settings/default-model.ts";

/**
 * The sources for a new run, by name, so that it asks none but those that its go-ahead showed.
 * They stay open only while no research agent is there to say what it has.
 */
async function chooseSources(
  context: ClientContext,
  given: ClientOptions["sources"],
  remarks: Block[],
): Promise<string[] | undefined> {
  const { runs, settings } = await context.session();
  const named = sourcesNamed(given) ?? undefined;
  const survey = named?.length === 0 ? undefined : await runs.survey();
  if (!survey) return named;
  const usable = survey.sources.map(({ name }) => name);
  const known = [...usable, ...survey.unusable.map(({ source }) => source)];
  const name = named?.find((one) => !known.includes(one));
  if (name) {
    const hint = [didYouMean(name, known), `There are: ${known.join(", ")}.`].filter(Boolean).join(" ");
    throw new InputError(`There is no source "${name}".`, { code: "unknown-source", name, hint });
  }
  for (const { source, message } of survey.unusable)
    if (named ? named.includes(source) : settings.research.servers)
      remarks.push(paragraph(`${source} cannot be used. ${message}`));
  return named ?? usable;
}

/** Reads the workspace for one request, or for each idea of a batch. */
export class RequestReader {
  readonly request: RunRequest;
  /** All that a model will get. */
  readonly gate: PrivacyGate;
  readonly remarks: Block[] = [];
  modelUnset = false;
  #sources: Promise<string[] | undefined> | undefined;
  #terms: Promise<Partial<JobInput>> | undefined;

  constructor(
    readonly context: ClientContext,
    request: unknown,
  ) {
    this.request = parseRequest(request);
    this.gate = context.gate();
    if (this.request.detach && !context.env.NATS_URL)
      throw new InputError("There is no swarm to leave the run to.", { code: "needs-swarm", hint: "Set NATS_URL." });
  }

  async read(given?: GivenIdea): Promise<ReadJob> {
    const { context } = this;
    const { detach: _, ...asked } = this.request;
    const named = ("sources" in asked ? asked.sources : undefined) ?? context.options.sources;
    const sources = (): Promise<string[] | undefined> =>
      (this.#sources ??= chooseSources(context, named, this.remarks));
    const gate = context.gate();
    const job = await readerFor(asked.kind).read({ context, gate, sources, given }, asked as JobInput);
    if (job.runWithoutCalls) return job;
    this.gate.include(gate);
    this.#terms ??= this.#readTerms();
    return { ...job, input: await this.gate.screen({ ...job.input, ...(await this.#terms) } as JobInput) };
  }

  /** The request, then the client's options, then the settings. */
  async #readTerms(): Promise<Partial<JobInput>> {
    const { context, request } = this;
    const { broker, defaultModels, file, cap } = await context.settings();
    // A history that cannot be read should stop the run before it is paid for, not when its result is filed.
    if (!this.gate.files.has(HISTORY_FILE)) new History(context.cwd);
    // A swarm has a default model of its own.
    const model = broker ? undefined : ((await findDefaultModel(context, request)) ?? LOCAL_MODEL);
    this.modelUnset = model === LOCAL_MODEL;
    return {
      ...{ model: undefined, judgeModel: undefined, debateModel: undefined },
      models: mergeModelOptions({ model }, defaultModels, context.options, request),
      language: request.language ?? file.language,
      attended: !request.detach,
      maxUsd: request.maxUsd ?? cap.maxUsd,
      maxCalls: request.maxCalls ?? cap.maxCalls,
    };
  }
}
