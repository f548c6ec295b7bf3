import type { DiscoveryReport, ScoredIdea } from "@ideasmith/protocol";
import {
  closingBlocks,
  findingBlocks,
  historyBlocks,
  ideaBlocks,
  inert,
  kindText,
  shareText,
  supportIn,
  warning,
} from "@ideasmith/reports";
import { bestFirst, counted } from "@ideasmith/rubrics";
import { type ComponentType, createContext, type ReactNode, use } from "react";
import { Blocks, each } from "../blocks.tsx";
import { Chip } from "../chip.tsx";
import { Sheet } from "../sheet.tsx";
import { Plot, sheetOf } from "./plot.tsx";

/** The page puts its approve, reject and defer here. The shared file has none. */
export const Reviewing = createContext<ComponentType<{ idea: ScoredIdea }>>(() => null);

function Idea({ idea, rank }: { idea: ScoredIdea; rank: number }): ReactNode {
  const Review = use(Reviewing);
  return (
    <li className="card idea">
      <h3>
        <span className={`dot ${idea.route}`}>{rank}</span>
        <button type="button" className="link" popoverTarget={sheetOf(idea)} dir="auto">
          {inert(idea.title)}
        </button>
      </h3>
      <p dir="auto">{inert(idea.solution)}</p>
      <p className="facts">
        <Chip tone={idea.route === "brief" ? "good" : "plain"}>{idea.route}</Chip>
        {idea.urgent && <Chip tone="bad">urgent</Chip>}
        {idea.before && <Chip>seen before</Chip>}
        {inert(
          `A ${kindText(idea)}. Composite ${shareText(idea.composite)}, evidence ${shareText(idea.scores.evidenceStrength)}.`,
        )}
      </p>
      <Review idea={idea} />
    </li>
  );
}

export function Discovery({ report }: { report: DiscoveryReport }): ReactNode {
  const { findings, thresholds, warnings } = report;
  const ideas = bestFirst([...report.ideas, ...report.rescored]);
  return (
    <>
      <Blocks of={warnings.map(warning)} />
      <div className="pair">
        <section className="pinned">
          <h2>Where each idea stands</h2>
          <Plot ideas={ideas} thresholds={thresholds} />
          <button type="button" popoverTarget="findings">
            See {counted(findings.length, "finding")}
          </button>
        </section>
        <section>
          <h2>The ideas, the best first</h2>
          {ideas.length === 0 && (
            <p className="panel">The research gave no new idea. Try another focus, or more sources.</p>
          )}
          <ol className="stack">
            {each(ideas, (idea, index) => (
              <Idea idea={idea} rank={index + 1} />
            ))}
          </ol>
        </section>
      </div>
      <section className="prose">
        <Blocks of={[...historyBlocks(report), ...closingBlocks(report)]} />
      </section>
      {each(ideas, (idea) => (
        <Sheet id={sheetOf(idea)} title={inert(idea.title)}>
          <Blocks of={ideaBlocks(idea, supportIn(report, idea), 2).slice(1)} />
        </Sheet>
      ))}
      <Sheet id="findings" title="The findings">
        {findings.length === 0 && <p>There are none.</p>}
        <Blocks of={findings.flatMap((finding) => findingBlocks(finding))} />
      </Sheet>
    </>
  );
}
