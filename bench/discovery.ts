import { setTimeout } from "node:timers/promises";
import { ideaIn, type Sandbox, type Script, seeded } from "@ideasmith/testkit";
import {
  CALL_MS,
  chainFigure,
  type Figure,
  inSandbox,
  median,
  peakMegabytes,
  repeat,
  seconds,
  spanOf,
  succeeded,
  timed,
  WEIGHED,
} from "./measure.ts";

/** Plan, search, findings, ideas, a second search, its reading, duplicates and scores. */
const CHAIN = 8;

const WORDS = Array.from({ length: 3_000 }, (_, n) =>
  seeded(`word${n}`)().toString(36).slice(2, 9).replace(/\d/g, "q"),
);

/** Some words are far commoner than others, as in real text. */
function textOf(seed: string, words: number): string {
  const random = seeded(seed);
  return Array.from({ length: words }, () => WORDS[Math.floor(random() ** 3 * WORDS.length)]).join(" ");
}

/** Three ideas for each segment, in the words of the earlier ones, so that the index has work to do. */
const ideating: Script = ({ kind, prompt, id }) => {
  if (kind !== "ideas") return undefined;
  const ideas = [1, 2, 3].map((n) => ({
    ...ideaIn(prompt, seeded(id + n)),
    solution: textOf(id + n, 25),
    problem: textOf(`${id}/${n}`, 25),
  }));
  return { reply: { ideas } };
};

async function furnish(box: Sandbox, ideas: number, rows: number, perSecond?: number): Promise<void> {
  box.write("README.md", "# Billy\nSends invoices for plumbers.");
  box.write("ideasmith.yaml", JSON.stringify({ research: { sources: { hackernews: { perSecond } } } }));
  box.write(".factory/product-registry.yaml", "products: [{ name: Billy }]");
  box.write(".factory/discovery-config.yaml", "user_channels: { surveys: { path: survey.csv } }");
  const lines = Array.from(
    { length: rows },
    (_, n) => `2026-0${1 + (n % 9)}-1${n % 10},u${n},What is missing?,${textOf(`row${n}`, 20)},7`,
  );
  box.write("survey.csv", `timestamp,user_id,question,response,nps_score\n${lines.join("\n")}`);
  const scores = { value: 0.6, feasibility: 0.6, alignment: 0.6, novelty: 0.6, timeCriticality: 0.6, effort: 0.6 };
  const earlier = Array.from({ length: ideas }, (_, n) => ({
    title: `${textOf(`title${n}`, 4)} ${n}`,
    product: n % 2 ? "Billy" : null,
    solution: textOf(`s${n}`, 25),
    problem: textOf(`p${n}`, 25),
    scores,
  }));
  box.write("earlier.json", JSON.stringify(earlier));
  succeeded(await box.run(["ideas", "import", "earlier.json"]));
}

async function discover(): Promise<Figure[]> {
  const span = (slots: string | undefined, perSecond: number | undefined): Promise<number> =>
    inSandbox(
      (call) => setTimeout(CALL_MS, call).then(ideating),
      async (box) => {
        await furnish(box, 100, 500, perSecond);
        box.web.script = () => setTimeout(CALL_MS, undefined);
        succeeded(await box.discover([], { env: { IDEASMITH_SLOTS: slots } }));
        return spanOf(box);
      },
    );
  return [
    chainFigure(
      "discovery in both modes, with 32 slots and no rate limit",
      await repeat(3, () => span("32", 1_000)),
      1.1,
      CHAIN,
    ),
    chainFigure(
      "the same with the default 8 slots and 10 searches a second",
      await repeat(3, () => span(undefined, undefined)),
      undefined,
      CHAIN,
    ),
  ];
}

async function memory(): Promise<Figure[]> {
  const weigh = (ideas: number): Promise<{ ms: number; calls: number; megabytes: number }> =>
    inSandbox(ideating, async (box) => {
      await furnish(box, ideas, ideas * 5, 1_000);
      let megabytes = 0;
      const ms = await timed(async () => {
        megabytes = peakMegabytes(succeeded(await box.discover([], { program: WEIGHED })));
      });
      return { ms, megabytes, calls: box.model.calls.length };
    });
  const [small, large] = [await repeat(3, () => weigh(1_000)), await repeat(3, () => weigh(10_000))];
  const [before, after] = [median(small.map(({ ms }) => ms)), median(large.map(({ ms }) => ms))];
  const most = (runs: typeof small, of: "calls" | "megabytes"): number => Math.max(...runs.map((run) => run[of]));
  return [
    {
      name: "model calls with 10,000 ideas and 50,000 rows",
      value: most(large, "calls"),
      unit: "",
      atMost: most(small, "calls"),
      detail: "bounded by those with a tenth",
    },
    {
      name: "its own time ÷ that with a tenth",
      value: after / before,
      unit: "×",
      atMost: 12,
      detail: `${seconds(after)} against ${seconds(before)}`,
    },
    { name: "its peak memory", value: most(large, "megabytes"), unit: " MB", atMost: 500, detail: "the highest of 3" },
  ];
}

export const DISCOVERY_GROUPS = { discover, memory };
