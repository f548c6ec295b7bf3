import type { IdeaNumbers } from "@ideasmith/client";
import { InputName, type NumbersBasis, type OwnFigures, Range } from "@ideasmith/protocol";
import { capitalised, inert, ORIGINS } from "@ideasmith/reports";
import { applyFigures, differsFrom, faultInRange, PHRASES, workOutNumbers } from "@ideasmith/rubrics";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { type NumbersProps, Sums } from "../views/forge/numbers.tsx";
import { ask, ErrorPanel, useAction, useAnswer } from "./requests.tsx";

type End = keyof Range;
type Typed = Record<End, string>;

const ENDS = Range.keyof().options;

const toTyped = (range: Range | undefined): Typed => ({
  low: String(range?.low ?? ""),
  likely: String(range?.likely ?? ""),
  high: String(range?.high ?? ""),
});

/** An end that is empty, or that nobody has typed and the likely value has passed, follows the likely value. */
function toRange(before: Range | undefined, typed: Partial<Typed>): Range {
  const likely = Number.parseFloat(typed.likely ?? String(before?.likely));
  const end = (name: End, further: typeof Math.min): number =>
    typed[name] ? Number(typed[name]) : typed[name] === "" ? likely : further(before?.[name] ?? likely, likely);
  return { low: end("low", Math.min), likely, high: end("high", Math.max) };
}

interface RowProps {
  name: InputName;
  shown: Typed;
  about: string;
  fault: string | undefined;
  onType(end: End, text: string): void;
}

const InputRow = ({ name, shown, about, fault, onType }: RowProps): ReactNode => (
  <fieldset className="range">
    <legend>{capitalised(PHRASES[name])}</legend>
    {ENDS.map((end) => (
      <label key={end}>
        {capitalised(end)}
        <input
          type="number"
          step="any"
          aria-invalid={fault !== undefined}
          value={shown[end]}
          onChange={({ target }) => onType(end, target.value)}
        />
      </label>
    ))}
    <p className={fault ? "warning" : "quiet"} dir="auto" role={fault && "alert"}>
      {fault ? `${capitalised(PHRASES[name])} ${fault}.` : inert(about)}
    </p>
  </fieldset>
);

/** Every keystroke is worked out here, and the server is asked only to keep figures. */
export function NumbersForm({ report, place }: NumbersProps): ReactNode {
  const isStored = !location.pathname.includes("/~");
  const path = `/runs/${report.runId}/numbers/${place}`;
  const stored = useAnswer<IdeaNumbers>(isStored ? path : undefined);
  const [saved, setSaved] = useState<OwnFigures>();
  const [typed, setTyped] = useState<Partial<Record<InputName, Partial<Typed>>>>({});
  const { busy, problem, act } = useAction();

  const original: NumbersBasis | null = report.numbers ?? null;
  const kept = saved ?? stored.answer?.figures ?? {};
  const rows = InputName.options.map((name) => {
    const before = kept[name] ?? original?.inputs[name];
    const range = typed[name] ? toRange(before, typed[name]) : before;
    return { name, range, fault: typed[name] && faultInRange(name, range), before };
  });
  const changed: OwnFigures = Object.fromEntries(
    rows.flatMap(({ name, range, fault }) => (typed[name] && !fault ? [[name, range]] : [])),
  );
  const isFaulty = rows.some(({ fault }) => fault);
  const basis = applyFigures(original, { ...kept, ...changed });

  const save = (body: object): void =>
    act(async () => {
      if (isStored) setSaved((await ask<IdeaNumbers>(path, body)).figures);
      setTyped({});
    });
  const keep = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!isFaulty) save({ set: changed });
  };

  const form = (
    <form onSubmit={keep} aria-label="Your own figures">
      {rows.map(({ name, range, before, fault }) => {
        const input = basis?.inputs[name];
        return (
          <InputRow
            key={name}
            name={name}
            shown={{ ...toTyped(Number.isNaN(range?.likely) ? before : range), ...typed[name] }}
            about={input ? `${capitalised(ORIGINS[input.origin])}. ${input.reason}` : ""}
            fault={fault}
            onType={(end, text) => setTyped({ ...typed, [name]: { ...typed[name], [end]: text } })}
          />
        );
      })}
      <ErrorPanel problem={problem ?? stored.problem} />
      <div className="actions">
        {isStored && (
          <button type="submit" className="primary" aria-disabled={busy} disabled={isFaulty}>
            Keep these figures
          </button>
        )}
        <button type="button" onClick={() => save({ reset: true })}>
          Use the memo's figures
        </button>
        <span className="quiet" role="status">
          {saved && Object.keys(typed).length === 0 && "Saved."}
        </span>
      </div>
    </form>
  );

  return (
    <section className="card numbers">
      <h2>The sums</h2>
      {differsFrom(basis, original) && (
        <p className="warning">The memo's figures are out of date, and its verdict may be too.</p>
      )}
      {basis ? <Sums numbers={workOutNumbers(basis)} /> : <p>There are none until all seven inputs have a value.</p>}
      <details>
        <summary>Try your own figures, free of charge</summary>
        {form}
      </details>
    </section>
  );
}
