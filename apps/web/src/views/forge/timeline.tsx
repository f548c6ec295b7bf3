import type { TournamentReport } from "@ideasmith/protocol";
import { type Block, contenderName, editBlocks, heading, labelled, quote, sourceList } from "@ideasmith/reports";
import { championOf, roundName, winsOf } from "@ideasmith/rubrics";
import type { ReactNode } from "react";
import { Blocks, each } from "../blocks.tsx";

function stagesOf(report: TournamentReport): Block[][] {
  const { seed, rounds, gauntlet } = report;
  const champion = championOf(report);
  return [
    [heading(3, "Your idea"), quote(seed)],
    [
      heading(3, `Rewritten by ${contenderName(report, champion.id)}`),
      labelled("Why", champion.rationale),
      quote(champion.text),
    ],
    ...winsOf(champion.id, rounds).map(({ round, judge, carryForward }) => [
      heading(3, `${roundName(round, rounds.at(-1)?.round ?? 0)}, against ${contenderName(report, judge.loser)}`),
      labelled("The objection", judge.objection),
      ...editBlocks(carryForward),
    ]),
    [
      heading(3, "The last critic, and the final text"),
      labelled("The objection", gauntlet.objection),
      sourceList(report, gauntlet.cites),
      ...editBlocks(gauntlet.edit),
    ],
  ];
}

export const Timeline = ({ report }: { report: TournamentReport }): ReactNode => (
  <section>
    <h2>From your idea to the final text</h2>
    <ol className="timeline">
      {each(stagesOf(report), (blocks) => (
        <li>
          <Blocks of={blocks} />
        </li>
      ))}
    </ol>
  </section>
);
