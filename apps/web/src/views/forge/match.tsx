import { type Contender, Criterion, type ForgeReport, type Match, type Verdict } from "@ideasmith/protocol";
import {
  capitalised,
  contenderName,
  editBlocks,
  heading,
  inert,
  labelled,
  type MatchProgress,
  marginText,
  sourceList,
  votesBlocks,
} from "@ideasmith/reports";
import type { ReactNode } from "react";
import { Bar } from "../bar.tsx";
import { Blocks, each } from "../blocks.tsx";
import { Chip } from "../chip.tsx";
import { Quoted } from "./quoted.tsx";

function Scores({ verdict, id }: { verdict: Verdict; id: number }): ReactNode {
  const scores = verdict.scores[id];
  return (
    <ol className="gauges">
      {each(Criterion.options, (criterion) => (
        <li>
          <span>{capitalised(criterion)}</span>
          <Bar share={(scores?.[criterion] ?? 0) / 5} tone={verdict.winner === id ? "good" : "plain"} />
          <b>{scores?.[criterion]}</b>
        </li>
      ))}
    </ol>
  );
}

interface Props {
  standing: MatchProgress;
  /** Once its winner has been edited. */
  played: Match | undefined;
  contenders: Contender[];
  evidence: ForgeReport["evidence"];
}

export function MatchView({ standing: { sides, verdict }, played, contenders, evidence }: Props): ReactNode {
  const nameOf = (id: number): string => inert(contenderName({ contenders }, id));
  const side = ({ id, name, won }: MatchProgress["sides"][number]): ReactNode => {
    const contender = contenders.find((one) => one.id === id);
    if (!contender) return <p className="card quiet">{capitalised(name)}</p>;
    const text = played?.variants[contender.id];
    return (
      <div className={`card ${won ? "result" : ""}`}>
        <h3>
          {inert(name)} {won && <Chip tone="good">winner</Chip>}
        </h3>
        {verdict && <Scores verdict={verdict} id={contender.id} />}
        {!text && <p className="quiet">As it was first written:</p>}
        <Quoted text={text ?? contender.text} quotes={played?.judge.quotes[contender.id]} />
        <Blocks
          of={[
            ...(verdict ? [labelled("The judge", verdict.grounds[contender.id] ?? "")] : []),
            labelled("Its own biggest weakness", contender.selfWeakness),
          ]}
        />
      </div>
    );
  };

  return (
    <>
      <p className="panel verdict">
        {verdict ? `${nameOf(verdict.winner)} wins, ${marginText(verdict)}.` : "There is no verdict yet."}
      </p>
      {verdict && <Blocks of={votesBlocks({ contenders }, verdict)} />}
      {played && (
        <p className="quiet">
          The judge quoted what earned each side its <mark className="top">top score</mark> and its{" "}
          <mark className="bottom">bottom score</mark>, or <mark className="top bottom">both</mark>.
        </p>
      )}
      <div className="pair">{each(sides, side)}</div>
      {played && (
        <>
          <h3>The debate</h3>
          <div className="pair debate">
            {each(played.exchanges, ({ kind, by, text, cites }) => (
              <div className={by === sides[0]?.id ? "first" : "second"}>
                <Blocks
                  of={[labelled(`${capitalised(kind)} of ${nameOf(by)}`, text), sourceList({ evidence }, cites)]}
                />
              </div>
            ))}
          </div>
          <Blocks
            of={[
              heading(3, "Carried forward"),
              labelled("The loser's best objection", played.judge.objection),
              ...editBlocks(played.carryForward),
            ]}
          />
        </>
      )}
    </>
  );
}
