import { type ForgeReport, InputName, type Numbers } from "@ideasmith/protocol";
import { capitalised, inputsList, outcomeOfSums } from "@ideasmith/reports";
import { formatFigure, PHRASES, profitAtEnds } from "@ideasmith/rubrics";
import { type ComponentType, createContext, type ReactNode } from "react";
import { percent } from "../bar.tsx";
import { Blocks } from "../blocks.tsx";

/** For each input, the year's profit from one end of its range to the other. The widest comes first. */
function DecidingChart({ numbers }: { numbers: Numbers }): ReactNode {
  const spans = InputName.options
    .map((name) => {
      const ends = Object.values(profitAtEnds(numbers.inputs, name));
      return { name, from: Math.min(...ends), to: Math.max(...ends) };
    })
    .filter(({ from, to }) => to > from)
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  if (spans.length === 0) return null;
  const least = Math.min(0, ...spans.map(({ from }) => from));
  const width = Math.max(0, ...spans.map(({ to }) => to)) - least;
  const at = (profit: number): string => percent((profit - least) / width);
  const money = (profit: number): string => formatFigure(numbers, "profitPerYear", profit);
  return (
    <>
      <h3>Which input decides it</h3>
      <ol className="spans">
        {spans.map(({ name, from, to }) => (
          <li key={name} className={name === numbers.decidingInput ? "deciding" : "plain"}>
            <span>{capitalised(PHRASES[name])}</span>
            <span className="quiet">{`${money(from)} to ${money(to)}`}</span>
            <span className="bar" aria-hidden="true">
              <span className="filled" style={{ marginLeft: at(from), width: percent((to - from) / width) }} />
              <span className="tick" style={{ left: at(0) }} />
            </span>
          </li>
        ))}
      </ol>
      <p className="quiet">A year's profit as one input goes through its range. Left of the mark is a loss.</p>
    </>
  );
}

export const Sums = ({ numbers }: { numbers: Numbers }): ReactNode => (
  <>
    <div role="status" className="outcome">
      <Blocks of={outcomeOfSums(numbers)} />
    </div>
    <DecidingChart numbers={numbers} />
  </>
);

export interface NumbersProps {
  report: ForgeReport;
  /** Among the forges of its run. */
  place: number;
}

const FixedNumbers = ({ report: { numbers } }: NumbersProps): ReactNode =>
  numbers && (
    <section className="card numbers">
      <h2>The sums</h2>
      <Sums numbers={numbers} />
      <Blocks of={[inputsList(numbers)]} />
    </section>
  );

/** The page puts a form here. The shared file runs no script. */
export const NumbersCard = createContext<ComponentType<NumbersProps>>(FixedNumbers);
