import type { ScoredIdea, Thresholds } from "@ideasmith/protocol";
import { inert, standingText } from "@ideasmith/workspace/wording";
import type { ReactNode } from "react";
import { percent } from "../bar.tsx";
import { each } from "../blocks.tsx";

/** About the size of a dot. Ideas nearer than this stand side by side, so that none hides another. */
const NEAR = 0.05;

const isNear = (a: ScoredIdea, b: ScoredIdea): boolean =>
  Math.abs(a.composite - b.composite) < NEAR && Math.abs(a.scores.evidenceStrength - b.scores.evidenceStrength) < NEAR;

export const sheetOf = ({ slug }: ScoredIdea): string => `idea-${slug}`;

export function Plot({
  ideas,
  thresholds: { brief, registry },
}: {
  ideas: ScoredIdea[];
  thresholds: Thresholds;
}): ReactNode {
  const dot = (idea: ScoredIdea, index: number): ReactNode => {
    const beside = ideas.slice(0, index).filter((other) => isNear(idea, other)).length;
    const { evidenceStrength } = idea.scores;
    const nudge = `${beside * (evidenceStrength > 0.5 && idea.route !== "brief" ? -0.9 : 0.9)}rem`;
    return (
      <button
        type="button"
        className={`dot ${idea.route}`}
        style={{ left: `min(100%, ${percent(evidenceStrength)} + ${nudge})`, bottom: percent(idea.composite) }}
        popoverTarget={sheetOf(idea)}
        title={inert(`${idea.title}: ${standingText(idea)}`)}
      >
        {index + 1}
      </button>
    );
  };
  return (
    <figure className="plot">
      <div className="field">
        <span
          className="region brief"
          style={{ width: percent(1 - brief.evidence), height: percent(1 - brief.composite) }}
        >
          Brief
        </span>
        <span className="region backlog">Backlog</span>
        <span
          className="region registry"
          style={{ width: percent(registry.evidence), height: percent(registry.composite) }}
        >
          Registry
        </span>
        {each([0, registry.evidence, brief.evidence, 1], (at) => (
          <span className="x" style={{ left: percent(at) }}>
            {at}
          </span>
        ))}
        {each([registry.composite, brief.composite, 1], (at) => (
          <span className="y" style={{ bottom: percent(at) }}>
            {at}
          </span>
        ))}
        {each(ideas, dot)}
      </div>
      <figcaption>
        Across, the strength of the evidence. Up, the composite score. A dot that would hide another is moved aside.
      </figcaption>
    </figure>
  );
}
