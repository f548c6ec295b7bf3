import type { Gauntlet, TournamentReport } from "@ideasmith/protocol";
import { contenderName, inert } from "@ideasmith/reports";
import type { ReactNode } from "react";
import { each } from "../blocks.tsx";
import { Chip, type Tone } from "../chip.tsx";

type Criticism = Gauntlet["criticisms"][number];

const FATES: { name: string; meaning: string; tone: Tone; holds(criticism: Criticism): boolean }[] = [
  {
    name: "open",
    meaning: "These still hold.",
    tone: "bad",
    holds: ({ fate, amended }) => fate === "open" && !amended,
  },
  {
    name: "amended",
    meaning:
      "The critic found these open. The last editor says that its edit answers them, and no judge has checked that.",
    tone: "wary",
    holds: ({ fate, amended }) => fate === "open" && amended,
  },
  {
    name: "answered",
    meaning: "The survivor's design deals with these.",
    tone: "good",
    holds: ({ fate }) => fate === "answered",
  },
  {
    name: "untouched",
    meaning: "These concern another design.",
    tone: "plain",
    holds: ({ fate }) => fate === "untouched",
  },
];

export function Objections({ report }: { report: TournamentReport }): ReactNode {
  const item = ({ text, against, match, grounds }: Criticism): ReactNode => (
    <li>
      <p dir="auto">{inert(text)}</p>
      <p className="quiet" dir="auto">
        {inert(
          `${grounds} (Aimed at ${contenderName(report, against)}, ${match === null ? "by itself" : `in match ${match}`}.)`,
        )}
      </p>
    </li>
  );
  return (
    <section>
      <h2>The fate of every objection</h2>
      {each(FATES, ({ name, meaning, tone, holds }) => {
        const criticisms = report.gauntlet.criticisms.filter(holds);
        if (criticisms.length === 0) return null;
        return (
          <details open={name === "open"}>
            <summary>
              <Chip tone={tone}>{`${criticisms.length} ${name}`}</Chip> {meaning}
            </summary>
            <ul className="objections">{each(criticisms, item)}</ul>
          </details>
        );
      })}
    </section>
  );
}
