import type { BracketMatch, Contender, Match, Mode, Version } from "@ideasmith/protocol";

const opener = (match: number, first: number, second: number): BracketMatch => ({
  match,
  round: 1,
  places: [{ contender: first }, { contender: second }],
});

const later = (match: number, round: number, first: number, second: number): BracketMatch => ({
  match,
  round,
  places: [{ winnerOf: first }, { winnerOf: second }],
});

export const BRACKETS: Record<Mode, BracketMatch[]> = {
  full: [
    opener(1, 1, 8),
    opener(2, 2, 7),
    opener(3, 3, 6),
    opener(4, 4, 5),
    later(5, 2, 1, 4),
    later(6, 2, 2, 3),
    later(7, 3, 5, 6),
  ],
  lite: [opener(1, 1, 8), opener(2, 2, 4), later(3, 2, 1, 2)],
  quick: [],
};

export function seedingsOf(mode: Mode): number[] {
  return BRACKETS[mode]
    .flatMap(({ places }) => places.flatMap((place) => ("contender" in place ? [place.contender] : [])))
    .sort((first, second) => first - second);
}

/** A contender as it enters a match: its latest text, and the objections that text has already absorbed. */
export interface Entrant extends Version {
  id: number;
  absorbed: string[];
}

export function winsOf(id: number, played: readonly Match[]): Match[] {
  return played.filter(({ judge }) => judge.winner === id).sort((first, second) => first.match - second.match);
}

/** It is the amended text that advances. */
export function advancing(won: Match, played: readonly Match[]): Entrant {
  const edits = winsOf(won.judge.winner, played).filter(
    ({ match, carryForward }) => match <= won.match && !carryForward.noOp,
  );
  const { after: text, business } = won.carryForward;
  return { id: won.judge.winner, text, business, absorbed: edits.map(({ judge }) => judge.objection) };
}

/** The two entrants of a match, once both exist. */
export function entrantsOf(
  { places }: BracketMatch,
  contenders: readonly Contender[],
  played: readonly Match[],
): [Entrant, Entrant] | undefined {
  const [first, second] = places.map((place): Entrant | undefined => {
    if ("contender" in place) {
      const contender = contenders.find(({ id }) => id === place.contender);
      return contender && { id: contender.id, text: contender.text, business: contender.business, absorbed: [] };
    }
    const won = played.find(({ match }) => match === place.winnerOf);
    return won && advancing(won, played);
  });
  return first && second && [first, second];
}

export function roundName(round: number, lastRound: number): string {
  if (round === lastRound) return "Final";
  return round > 1 ? "Semi-final" : "Round 1";
}

export const matchStage = (match: number): string => `match-${match}`;
