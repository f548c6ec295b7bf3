import { Dimension } from "@ideasmith/protocol";
import type { Sandbox } from "@ideasmith/testkit";
import {
  CALL_MS,
  chainFigure,
  type Figure,
  inSandbox,
  median,
  repeat,
  seconds,
  spanOf,
  succeeded,
  taking,
  timed,
} from "./measure.ts";

const CAUSES = Dimension.options.flatMap((dimension) => ["--cause", `${dimension}=addressable`]);

function shelve(box: Sandbox, slug: string): void {
  const dimension_scores = Object.fromEntries(Dimension.options.map((dimension) => [dimension, 30]));
  box.write(`memory/ideas/${slug}/scores.json`, JSON.stringify({ dimension_scores }));
  box.write(`memory/ideas/${slug}/idea.md`, "---\nbusiness_model: b2c\n---\nA shared tool shed.");
  box.write(`memory/ideas/${slug}/pricing.json`, '{"monthly_usd": 2}');
}

function offline(folders: number): Promise<number> {
  return inSandbox(undefined, async (box) => {
    for (let n = 0; n < folders; n++) shelve(box, `idea-${n}`);
    return median(
      await repeat(3, () => timed(async () => succeeded(await box.run(["diagnose", "--all", "--offline", ...CAUSES])))),
    );
  });
}

export async function diagnosisFigures(): Promise<Figure[]> {
  const spans = await repeat(3, () =>
    inSandbox(taking(CALL_MS), async (box) => {
      shelve(box, "shed");
      succeeded(await box.run(["diagnose", "shed", "--sources", "none", "--yes", ...CAUSES]));
      return spanOf(box);
    }),
  );
  const [few, many] = [await offline(100), await offline(1_000)];
  return [
    chainFigure("six root causes and the pivots", spans, 1.1, 2),
    {
      name: "--all --offline on 1,000 folders ÷ on 100",
      value: many / few,
      unit: "×",
      atMost: 12,
      detail: `${seconds(many)} against ${seconds(few)}`,
    },
  ];
}
