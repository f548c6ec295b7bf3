import type { Lookup } from "@ideasmith/protocol";

/** One thing that a source gave, before it is checked and cut to sentences. */
export interface Hit {
  url: string;
  title: string;
  text: string;
  date?: string | number | null | undefined;
  author?: string | null | undefined;
  /** The text is a search engine's account of the page. */
  secondHand?: boolean;
}

/** One lookup in progress. */
export interface Visit {
  signal: AbortSignal;
  /** Waits for the source's rate limit, and counts the call under this name. */
  turn(tool: string): Promise<void>;
}

/** Gives nothing where the source is truly empty, and throws with the source's own words where it failed. */
export type Reader = (lookup: Lookup, visit: Visit) => Promise<Hit[]>;

/** A call to one of a server's listed tools. It gives the result's text. */
export type CallTool = (tool: string, args: Record<string, unknown>) => Promise<string>;

/** The source has asked for a pause before the next request. */
export class RateLimited extends Error {
  readonly waitMs: number;

  constructor(message: string, waitMs: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

export const MOST_BYTES = 5e6;

export const tooLarge = (what: string): Error => new Error(`${what} is larger than 5 MB, the limit.`);

export const unsupported = ({ want }: Lookup): Error => new Error(`This source cannot look up "${want}".`);

/** How many of a lookup's hits are kept. */
export const MOST_HITS = 40;

/** How many results a search asks for. */
export const RESULTS = 5;

/** A result that is not JSON is the server's way of saying what went wrong. */
export function jsonIn(result: string): unknown {
  try {
    return JSON.parse(result);
  } catch {
    throw new Error(result);
  }
}
