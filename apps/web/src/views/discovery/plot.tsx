import type { ScoredIdea, Thresholds } from "@ideasmith/protocol";
import { inert, rankText } from "@ideasmith/reports";
import { routeFor } from "@ideasmith/rubrics";
import type { ReactNode } from "react";
import { percent } from "../bar.tsx";
import { each } from "../blocks.tsx";

/** About the size of a dot, as a share of the plot. */
const NEAR = 0.06;
const SIDESTEPS = Array.from({ length: 33 }, (_, n) => Math.ceil(n / 2) * NEAR * (n % 2 ? 1 : -1));

/** Where across each dot goes: its own place or, if that is taken, the nearest free one, within its region if there is room. */
function placesOf(ideas: ScoredIdea[], thresholds: Thresholds): number[] {
  const placed: { evidence: number; composite: number }[] = [];
  for (const { scores, composite, route } of ideas) {
    const own = { evidence: scores.evidenceStrength, composite };
    const free = SIDESTEPS.map((step) => ({ evidence: own.evidence + step, composite })).filter(
      ({ evidence }) =>
        evidence >= 0 &&
        evidence <= 1 &&
        placed.every((other) => Math.hypot(other.evidence - evidence, other.composite - composite) > NEAR * 0.99),
    );
    placed.push(free.find((place) => routeFor(place, thresholds) === route) ?? free[0] ?? own);
  }
  return placed.map(({ evidence }) => evidence);
}

export const sheetOf = ({ slug }: ScoredIdea): string => `idea-${slug}`;

export function Plot({ ideas, thresholds }: { ideas: ScoredIdea[]; thresholds: Thresholds }): ReactNode {
  const { brief, registry } = thresholds;
  const places = placesOf(ideas, thresholds);
  const dot = (idea: ScoredIdea, index: number): ReactNode => (
    <button
      type="button"
      className={`dot ${idea.route}`}
      style={{ left: percent(places[index] ?? 0), bottom: percent(idea.composite) }}
      popoverTarget={sheetOf(idea)}
      title={inert(`${idea.title}: ${rankText(idea)}`)}
    >
      {index + 1}
    </button>
  );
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
