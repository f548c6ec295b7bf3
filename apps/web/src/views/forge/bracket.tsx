import type { BracketMatch } from "@ideasmith/protocol";
import { inert, type MatchProgress } from "@ideasmith/reports";
import type { ReactNode } from "react";
import { each } from "../blocks.tsx";
import { Chip } from "../chip.tsx";

/** The numbers of the matches, by round, and within one so that two which feed the same match are neighbours. */
function columnsOf(fixtures: BracketMatch[], last = fixtures.slice(-1)): number[][] {
  if (last.length === 0) return [];
  const feeders = last
    .flatMap(({ places }) => places)
    .flatMap((place) => fixtures.filter(({ match }) => "winnerOf" in place && match === place.winnerOf));
  return [...columnsOf(fixtures, feeders), last.map(({ match }) => match)];
}

function Card({ standing, driven, sheet }: { standing: MatchProgress; driven: boolean; sheet: string }): ReactNode {
  const { match, sides, verdict, activity } = standing;
  return (
    <button type="button" className={`fixture ${driven && activity ? "live" : ""}`} popoverTarget={sheet}>
      <span className="caption">
        Match {match} {verdict?.closeCall && <Chip tone="wary">close call</Chip>}
        {driven && activity && <Chip tone="live">{activity}</Chip>}
      </span>
      {each(sides, ({ id, name, won }) => (
        <span className={`side ${won ? "won" : verdict || id === undefined ? "quiet" : ""}`}>
          <span>{inert(name)}</span> {won && <span className="unseen">wins with </span>}
          <span>{id !== undefined && verdict?.scores[id]?.total}</span>
        </span>
      ))}
    </button>
  );
}

interface Props {
  fixtures: BracketMatch[];
  matches: MatchProgress[];
  driven: boolean;
  sheetOf(match: number): string;
}

export function Bracket({ fixtures, matches, driven, sheetOf }: Props): ReactNode {
  const columns = columnsOf(fixtures).map((numbers) =>
    numbers.flatMap((n) => matches.filter(({ match }) => match === n)),
  );
  return (
    <div className="bracket">
      {each(columns, (column) => (
        <div className="round">
          <h3>{column[0]?.round}</h3>
          <ol>
            {each(column, (standing) => (
              <li>
                <Card standing={standing} driven={driven} sheet={sheetOf(standing.match)} />
              </li>
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}
