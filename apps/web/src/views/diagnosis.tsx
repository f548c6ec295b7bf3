import { type DiagnosisReport, Dimension } from "@ideasmith/protocol";
import { capitalised, causeBlocks, evidenceBlocks, headlineBlocks, inert, scoreText } from "@ideasmith/reports";
import { DIMENSIONS, isFatal, KILLER, WEAK, WEAK_IF_LOWEST } from "@ideasmith/rubrics";
import type { ReactNode } from "react";
import { Bar } from "./bar.tsx";
import { Blocks, each, sectionsOf } from "./blocks.tsx";
import { Chip, type Tone } from "./chip.tsx";
import { Sheet } from "./sheet.tsx";

const TICKS = [KILLER, WEAK, WEAK_IF_LOWEST].map((score) => score / 100);

function Gauge({ report, dimension }: { report: DiagnosisReport; dimension: Dimension }): ReactNode {
  const score = report.dimension_scores[dimension];
  const weakness = report.weak_dimensions.find((one) => one.dimension === dimension);
  const tone: Tone = score === null ? "plain" : score < KILLER ? "bad" : weakness ? "wary" : "good";
  return (
    <li>
      <span>{capitalised(DIMENSIONS[dimension].name)}</span>
      <Bar share={(score ?? 0) / 100} tone={tone} ticks={TICKS} />
      <span>
        <b>{score ?? "?"}</b>{" "}
        {weakness && <Chip tone={tone}>{score === null ? "not known" : weakness.root_cause_type}</Chip>}
        {report.rescored.includes(dimension) && <Chip>scored again</Chip>}
      </span>
    </li>
  );
}

interface Props {
  report: DiagnosisReport;
  withIdea?: boolean;
  /** Sets its sheet apart from another diagnosis's. */
  name?: string;
}

export function Diagnosis({ report, withIdea, name = "the" }: Props): ReactNode {
  const tone = isFatal(report) ? "bad" : report.overall_weakness_severity === "minor" ? "" : "wary";
  return (
    <>
      <div className={`panel verdict ${tone}`}>
        <Blocks of={headlineBlocks(report)} />
      </div>
      {withIdea && <blockquote dir="auto">{inert(report.idea)}</blockquote>}
      <section className="card">
        <h2>{capitalised(scoreText(report))}</h2>
        <ol className="gauges">
          {each(Dimension.options, (dimension) => (
            <Gauge report={report} dimension={dimension} />
          ))}
        </ol>
        <p className="quiet">
          The marks are at {KILLER}, {WEAK} and {WEAK_IF_LOWEST}. Under {KILLER} can sink an idea, under {WEAK} is weak,
          and so is the lowest score under {WEAK_IF_LOWEST}.
        </p>
        <button type="button" popoverTarget={`${name}-evidence`}>
          See the evidence
        </button>
      </section>
      {each(sectionsOf(causeBlocks(report)), (blocks) => (
        <section className="prose">
          <Blocks of={blocks} />
        </section>
      ))}
      <Sheet id={`${name}-evidence`} title="What the scores rest on">
        <Blocks of={evidenceBlocks(report)} />
      </Sheet>
    </>
  );
}
