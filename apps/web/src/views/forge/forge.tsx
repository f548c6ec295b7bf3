import { type ForgeReport, hasTournament, notesOf, type RunState, type TournamentReport } from "@ideasmith/protocol";
import {
  adviceBlocks,
  assessmentBlocks,
  type Block,
  capitalised,
  closingCheck,
  howItWasMade,
  inert,
  intentBlocks,
  outcomeBlocks,
  readProgress,
  whatIsNotKnown,
} from "@ideasmith/reports";
import { type ReactNode, use } from "react";
import { Blocks, each, sectionsOf } from "../blocks.tsx";
import { Chip } from "../chip.tsx";
import { Sheet } from "../sheet.tsx";
import { Bracket } from "./bracket.tsx";
import { MatchView } from "./match.tsx";
import { NumbersCard } from "./numbers.tsx";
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
    <Timeline report={report} />
    <Objections report={report} />
    <section className="prose">
      <Blocks of={[...closingCheck(report), ...intentBlocks(report)]} />
    </section>
  </>
);

/** As soon as there is one, which is long before the memo. */
export const Assessment = ({ state }: { state: RunState }): ReactNode =>
  each(notesOf(state, "assessed"), (note) => (
    <section className="card memo">
      <Blocks of={assessmentBlocks(note)} />
    </section>
  ));

const Sections = ({ of }: { of: Block[] }): ReactNode => (
  <div className="pair">
    {each(sectionsOf(of), (blocks) => (
      <section>
        <Blocks of={blocks} />
      </section>
    ))}
  </div>
);

/** A memo, with the sums of each forge in it. */
export function Memo({ blocks, forges }: { blocks: Block[]; forges: ForgeReport[] }): ReactNode {
  const Numbers = use(NumbersCard);
  return (
    <div className="pair lead">
      <section className="card memo">
        <Blocks of={blocks} />
      </section>
      <div>
        {each(forges, (report, place) => (
          <Numbers report={report} place={place} />
        ))}
      </div>
    </div>
  );
}

export function Forge({ state, report }: { state: RunState; report: ForgeReport }): ReactNode {
  const { assessment, translation } = report;
  const outcome = outcomeBlocks(report);
  const behind = assessment && [...outcome, ...assessmentBlocks({ assessment, translation })];
  return (
    <>
      <Memo blocks={behind ? adviceBlocks(report) : outcome} forges={[report]} />
      {behind && (
        <>
          <h2 className="stage">Behind the memo</h2>
          <Blocks of={behind.filter(({ kind }) => kind === "warning")} />
          <Sections of={behind.filter(({ kind }) => kind !== "warning")} />
        </>
      )}
      <Tournament state={state} report={report} driven={false} />
      <Sections of={[...whatIsNotKnown(report), ...howItWasMade(report)]} />
    </>
  );
}
