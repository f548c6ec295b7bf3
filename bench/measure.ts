import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { CLI, type Launch, type Ran, Sandbox, type Script } from "@ideasmith/testkit";

export interface Figure {
  name: string;
  value: number;
  unit: string;
  detail: string;
  /** Without a bound, the figure is only reported. */
  atMost?: number;
  atLeast?: number;
}

export const median = (numbers: number[]): number =>
  numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? Number.NaN;

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

export async function repeat<Result>(times: number, work: (time: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let time = 0; time < times; time++) results.push(await work(time));
  return results;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function inSandbox<Result>(
  script: Script | undefined,
  work: (box: Sandbox) => Promise<Result>,
): Promise<Result> {
  const box = await Sandbox.open(script);
  try {
    return await work(box);
  } finally {
    await box.close();
  }
}

export function succeeded(ran: Ran): Ran {
  if (ran.exit !== 0) throw new Error(`The command exited with ${ran.exit}:\n${ran.stderr}`);
  return ran;
}

/** From the first request that the fake model got to its last reply. */
export function spanOf({ model: { calls } }: Sandbox): number {
  return Math.max(...calls.map(({ endedAt = 0 }) => endedAt)) - Math.min(...calls.map(({ startedAt }) => startedAt));
}

/** Runs the command so that it prints its peak memory and CPU time as it exits. */
export const WEIGHED: NonNullable<Launch["program"]> = [
  process.execPath,
  "--import",
  pathToFileURL(`${import.meta.dirname}/resources.mjs`).href,
  CLI,
];

export const peakMegabytes = ({ stderr }: Ran): number => (Number(/peak kB: (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6;

export const cpuMs = ({ stderr }: Ran): number => Number(/cpu us: (\d+)/.exec(stderr)?.[1]) / 1000;

export const CALL_MS = 1_000;
export const LONGEST_CHAIN = 20;

export const taking =
  (ms: number): Script =>
  () =>
    setTimeout(ms, undefined);

export function chainFigure(name: string, spans: number[], atMost: number | undefined, chain = LONGEST_CHAIN): Figure {
  const ms = median(spans);
  const detail = `${seconds(ms)} for a chain of ${chain} calls`;
  return { name: `${name} ÷ its longest chain`, value: ms / (chain * CALL_MS), unit: "×", atMost, detail };
}
