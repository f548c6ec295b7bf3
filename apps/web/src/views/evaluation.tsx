import type { Comparison, EvalReport } from "@ideasmith/protocol";
import { comparisonBlocks, inert, measureBlocks, rateText, trialBlocks, warning } from "@ideasmith/reports";
import { shortened } from "@ideasmith/rubrics";
import type { ReactNode } from "react";
import { percent } from "./bar.tsx";
import { Blocks, each } from "./blocks.tsx";
import type { Tone } from "./chip.tsx";
import { Sheet } from "./sheet.tsx";

const TONES: Record<Comparison["finding"], Tone> = { better: "good", worse: "bad", "not shown": "plain" };

const Interval = ({ arm, rival, rate, finding, of }: Comparison & { of: string }): ReactNode => (
  <li>
    <span>{`${arm} v ${rival}, ${of}`}</span>
    <span className={`bar ${TONES[finding]}`} aria-hidden="true">
      <span className="filled" style={{ marginLeft: percent(rate.low), width: percent(rate.high - rate.low) }} />
      <span className="tick" style={{ left: "50%" }} />
      <span className="point" style={{ left: percent(rate.count / rate.of) }} />
    </span>
    <span>{rateText(rate)}</span>
  </li>
);

export const Evaluation = ({ report }: { report: EvalReport }): ReactNode => (
  <>
    <Blocks of={report.warnings.map(warning)} />
    {report.trials.length > 0 && (
      <section className="card result">
        <Blocks of={comparisonBlocks(report)} />
        <ol className="gauges">
          {each(report.adviceComparisons ?? [], (comparison) => (
            <Interval {...comparison} of="whole advice" />
          ))}
          {each(report.comparisons, (comparison) => (
            <Interval {...comparison} of="text alone" />
          ))}
        </ol>
        <p className="quiet">The share won by the arm named first, with its interval. The mark is at 50%.</p>
      </section>
    )}
    <section className="prose">
      <Blocks of={measureBlocks(report)} />
      {report.trials.length > 0 && <h2>Every text, and the evaluator's grounds</h2>}
      <ul>
        {each(report.trials, ({ idea }, n) => (
          <li>
            <button type="button" className="link" popoverTarget={`trial-${n + 1}`}>
              {inert(`Idea ${n + 1}: ${shortened(idea, 70)}`)}
            </button>
          </li>
        ))}
      </ul>
    </section>
    {each(report.trials, (trial, n) => (
      <Sheet id={`trial-${n + 1}`} title={`Idea ${n + 1}`}>
        <Blocks of={trialBlocks(trial)} />
      </Sheet>
    ))}
  </>
);
