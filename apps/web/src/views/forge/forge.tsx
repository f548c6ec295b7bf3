import { type ForgeReport, hasTournament, notesOf, type RunState, type TournamentReport } from "@ideasmith/protocol";
import {
  capitalised,
  closingCheck,
  howItWasMade,
  inert,
  intentBlocks,
  outcomeBlocks,
  readProgress,
  whatIsNotKnown,
} from "@ideasmith/reports";
import type { ReactNode } from "react";
import { Blocks, each, sectionsOf } from "../blocks.tsx";
import { Chip } from "../chip.tsx";
import { Sheet } from "../sheet.tsx";
import { Bracket } from "./bracket.tsx";
import { MatchView } from "./match.tsx";
import { Objections } from "./objections.tsx";
import { Timeline } from "./timeline.tsx";

interface Props {
  state: RunState;
  driven: boolean;
  /** Once the forge is over. */
  report?: ForgeReport | null | undefined;
  /** In a chain, it sets its sheets apart from another forge's. */
  name?: string;
}

/** The bracket as far as it has come, and all that came of it. */
export function Tournament({ state, driven, report, name }: Props): ReactNode {
  const [draw] = notesOf(state, "draw");
  if (!draw) return null;
  const { matches, activity } = readProgress(state);
  const played = new Map(notesOf(state, "match").map(({ match }) => [match.match, match]));
  const sheetOf = (match: number): string => `${name ? `${name}-` : ""}match-${match}`;
  return (
    <>
      {name && <h2 className="stage">Forge of {inert(draw.name)}</h2>}
      <section>
        <h2>The bracket {driven && activity && <Chip tone="live">{capitalised(activity)}</Chip>}</h2>
        <p className="quiet">Each contender took the idea in one direction. Open a match to see why one lost.</p>
        <Bracket fixtures={draw.bracket} matches={matches} driven={driven} sheetOf={sheetOf} />
      </section>
      {report && hasTournament(report) && <Aftermath report={report} />}
      {matches.map((standing) => (
        <Sheet key={standing.match} id={sheetOf(standing.match)} title={`Match ${standing.match}: ${standing.round}`}>
          <MatchView
            standing={standing}
            played={played.get(standing.match)}
            contenders={draw.contenders}
            evidence={report?.evidence}
          />
        </Sheet>
      ))}
    </>
  );
}

const Aftermath = ({ report }: { report: TournamentReport }): ReactNode => (
  <>
    <div className="pair">
      {each(sectionsOf(whatIsNotKnown(report)).slice(1), (blocks) => (
        <section>
          <Blocks of={blocks} />
        </section>
      ))}
    </div>
    <Timeline report={report} />
    <Objections report={report} />
    <div className="pair">
      <section>
        <Blocks of={[...closingCheck(report), ...intentBlocks(report)]} />
      </section>
      <section>
        <Blocks of={howItWasMade(report)} />
      </section>
    </div>
  </>
);

export function Forge({ state, report }: { state: RunState; report: ForgeReport }): ReactNode {
  const outcome = outcomeBlocks(report);
  const [firstTest = []] = sectionsOf(whatIsNotKnown(report));
  return (
    <>
      <Blocks of={outcome.filter(({ kind }) => kind === "warning")} />
      <div className="pair lead">
        <section className="card result">
          <Blocks of={outcome.filter(({ kind }) => kind !== "warning")} />
        </section>
        <section className="card aside">
          <Blocks of={firstTest} />
        </section>
      </div>
      <Tournament state={state} report={report} driven={false} />
    </>
  );
}
