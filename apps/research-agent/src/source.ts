import { setTimeout } from "node:timers/promises";
import { type Lookup, messageOf, type Retrieval, type SourceInfo } from "@ideasmith/protocol";
import { cutTo } from "@ideasmith/rubrics";
import { screened } from "@ideasmith/workspace";
import { type Hit, RateLimited, type Reader, type Visit } from "./reader.ts";

export interface SourceDefinition extends SourceInfo {
  perSecond: number;
  timeoutSeconds: number;
  /** Loads the source's code, which a process that never asks it need not carry. */
  open(): Promise<{ read: Reader; close?(): Promise<void> }>;
}

const LONGEST_ERROR = 1_500;
/** A source that asks for a longer pause has failed for this run. */
const LONGEST_PAUSE_MS = 60_000;
const MOST_PAUSES = 2;

function wordsOf(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? wordsOf(error.cause) : "";
  const message = error instanceof AggregateError ? error.errors.map(wordsOf).join("; ") : messageOf(error);
  return cause && !message.includes(cause) ? `${message}: ${cause}` : message;
}

/** A source under its rate limit and its timeout. Its failures come back as values. */
export class Source {
  readonly #definition: SourceDefinition;
  readonly #withoutKeys: (text: string) => string;
  #opened: ReturnType<SourceDefinition["open"]> | undefined;
  #nextTurn = 0;
  #refused: { until: number; error: Error } | undefined;

  constructor(definition: SourceDefinition, withoutKeys: (text: string) => string) {
    this.#definition = definition;
    this.#withoutKeys = withoutKeys;
  }

  /** Loads its code. No server is started, and nothing is reached. */
  load(): ReturnType<SourceDefinition["open"]> {
    this.#opened ??= import("./retrieval.ts").then(this.#definition.open);
    return this.#opened;
  }

  async lookUp(lookup: Lookup, abandoned: AbortSignal): Promise<Retrieval> {
    const { timeoutSeconds } = this.#definition;
    const calls: string[] = [];
    const over = new AbortController();
    const { signal } = over;
    const abandon = (): void => over.abort();
    abandoned.addEventListener("abort", abandon);
    let deadline: NodeJS.Timeout | undefined;
    // The time counts for each call, from its turn, so that a queue at the rate limit is not taken for a hang.
    const turn = async (tool: string): Promise<void> => {
      clearTimeout(deadline);
      await this.#turn(signal);
      calls.push(tool);
      clearTimeout(deadline);
      deadline = globalThis.setTimeout(
        () => over.abort(new Error(`No answer within ${timeoutSeconds} s.`)),
        timeoutSeconds * 1000,
      );
    };
    try {
      const hits = await this.#read(lookup, { signal, turn });
      const { retrievalOf } = await import("./retrieval.ts");
      return { ...retrievalOf(lookup, hits, new Date()), error: null, calls };
    } catch (error) {
      // A lookup that we broke off ourselves must be made again, not recorded as the source's failure.
      abandoned.throwIfAborted();
      // An error may repeat what a customer wrote, and it is sent on to the notification channel.
      const words = await screened(
        this.#withoutKeys(cutTo(wordsOf(signal.aborted ? signal.reason : error), 10 * LONGEST_ERROR)),
      );
      return {
        passages: [],
        error: cutTo(words.trim().toWellFormed(), LONGEST_ERROR) || "It failed, and gave no reason.",
        calls,
      };
    } finally {
      clearTimeout(deadline);
      abandoned.removeEventListener("abort", abandon);
    }
  }

  async close(): Promise<void> {
    await (await this.#opened?.catch(() => undefined))?.close?.();
  }

  /** Honours `retry-after`. One feed's host does not speak for the others, so only a service's refusal holds for later lookups. */
  async #read(lookup: Lookup, visit: Visit): Promise<Hit[]> {
    const { read } = await this.load();
    for (let pauses = 0; ; pauses++) {
      if (this.#refused && performance.now() < this.#refused.until) throw this.#refused.error;
      try {
        return await read(lookup, visit);
      } catch (error) {
        if (!(error instanceof RateLimited)) throw error;
        const until = performance.now() + error.waitMs;
        if (error.waitMs > LONGEST_PAUSE_MS && !("url" in lookup)) this.#refused = { until, error };
        if (error.waitMs > LONGEST_PAUSE_MS || pauses === MOST_PAUSES) throw error;
        this.#nextTurn = Math.max(this.#nextTurn, until);
      }
    }
  }

  async #turn(signal: AbortSignal): Promise<void> {
    const now = performance.now();
    const mine = Math.max(now, this.#nextTurn);
    this.#nextTurn = mine + 1000 / this.#definition.perSecond;
    if (mine > now) await setTimeout(mine - now, undefined, { signal });
  }
}
