import { setTimeout } from "node:timers/promises";
import { type FakeCall, IDEA, type Sandbox, type Script, seeded } from "@ideasmith/testkit";
import {
  CALL_MS,
  chainFigure,
  type Figure,
  inSandbox,
  LONGEST_CHAIN,
  median,
  peakMegabytes,
  repeat,
  seconds,
  spanOf,
  succeeded,
  taking,
  timed,
  WEIGHED,
} from "./measure.ts";

/** Log-normal around one second, with a sigma of 0.6. One prompt always takes the same time. */
const uneven: Script = ({ id }) => {
  const random = seeded(`latency/${id}`);
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return setTimeout(CALL_MS * Math.exp(0.6 * normal), undefined);
};

/** The calls of a forge, stage by stage. A match's call belongs to the round whose variants it shows. */
function stagesOf(calls: FakeCall[], rounds: { round: number; variants: Record<string, string> }[]): FakeCall[][] {
  const stages = new Map<string, FakeCall[]>();
  for (const call of calls) {
    const flat = call.prompt.replace(/\n\[\d+\]/g, "");
    const played = rounds.findLast(({ variants }) => Object.values(variants).some((text) => flat.includes(text)));
    const inMatch = ["opening", "rebuttal", "reading", "carry-forward"].includes(call.kind);
    const stage = `${call.kind} ${inMatch ? played?.round : ""}`;
    stages.set(stage, [...(stages.get(stage) ?? []), call]);
  }
  if (stages.size !== LONGEST_CHAIN) throw new Error(`Found ${stages.size} stages in a full forge.`);
  return [...stages.values()];
}

/** Sends the same requests again with bare `fetch`, waiting for each whole stage. */
async function replayInStages(box: Sandbox, stages: FakeCall[][]): Promise<void> {
  const send = async ({ path, body }: FakeCall): Promise<string> =>
    (await fetch(box.model.url + path, { method: "POST", body: JSON.stringify(body) })).text();
  for (const stage of stages) await Promise.all(stage.map(send));
}

export async function forgeFigures(): Promise<Figure[]> {
  const runs = await repeat(3, () =>
    inSandbox(taking(CALL_MS), async (box) => {
      const ran = succeeded(await box.run(["forge", IDEA, "--yes"], { program: WEIGHED }));
      return { ms: spanOf(box), megabytes: peakMegabytes(ran) };
    }),
  );

  const races = await repeat(3, (time) =>
    inSandbox(uneven, async (box) => {
      const { json } = succeeded(await box.run(["forge", `${IDEA} (${time})`, "--yes", "--json"]));
      const ours = spanOf(box);
      const stages = stagesOf(box.model.calls, (json as { rounds: Parameters<typeof stagesOf>[1] }).rounds);
      return { ours, staged: await timed(() => replayInStages(box, stages)) };
    }),
  );

  return [
    chainFigure(
      "full forge",
      runs.map((run) => run.ms),
      1.05,
    ),
    {
      name: "peak memory of a full forge",
      value: Math.max(...runs.map((run) => run.megabytes)),
      unit: " MB",
      atMost: 200,
      detail: "the highest of 3",
    },
    {
      name: "uneven latency: forge ÷ stage by stage",
      value: median(races.map(({ ours, staged }) => ours / staged)),
      unit: "×",
      detail: races.map(({ ours, staged }) => `${seconds(ours)} against ${seconds(staged)}`).join(", "),
    },
  ];
}

export function helpFigures(): Promise<Figure[]> {
  return inSandbox(undefined, async (box) => {
    const pairs = await repeat(21, async () => ({
      bare: await timed(async () => succeeded(await box.run(["-e", "0"], { program: [process.execPath] }))),
      help: await timed(async () => succeeded(await box.run(["--help"]))),
    }));
    const [bare, help] = [median(pairs.map((pair) => pair.bare)), median(pairs.map((pair) => pair.help))];
    const detail = `${help.toFixed(0)} ms against ${bare.toFixed(0)} ms`;
    return [{ name: "--help ÷ node -e 0", value: help / bare, unit: "×", atMost: 4, detail }];
  });
}
