import { inert } from "@ideasmith/reports";
import type { ReactNode } from "react";
import { each } from "../blocks.tsx";

interface Props {
  text: string;
  quotes?: { top: string; bottom: string } | undefined;
}

/** A variant, with the words marked that earned its best and its worst score. They may be the same words. */
export function Quoted({ text, quotes }: Props): ReactNode {
  const spans = Object.entries(quotes ?? {})
    .map(([kind, quote]) => ({ kind, from: text.indexOf(quote), to: text.indexOf(quote) + quote.length }))
    .filter(({ from }) => from >= 0);
  const cuts = [...new Set([0, ...spans.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  return (
    <blockquote dir="auto">
      {each(cuts, (cut, index) => {
        const kinds = spans.filter(({ from, to }) => from <= cut && cut < to).map(({ kind }) => kind);
        const piece = inert(text.slice(cut, cuts[index + 1]));
        if (kinds.length === 0) return piece;
        return (
          <mark className={kinds.join(" ")} title={`Earned its ${kinds.join(" and ")} score`}>
            {piece}
          </mark>
        );
      })}
    </blockquote>
  );
}
