import {
  type Amendment,
  type BracketMatch,
  type Brief,
  type Exchange,
  type ForgeRequest,
  type JudgeVerdict,
  type Match,
  PANEL_SEATS,
  type Seat,
  type Verdict,
} from "@ideasmith/protocol";
import {
  type Entrant,
  editOf,
  matchStage,
  type Pair,
  panelVerdict,
  readingOrders,
  required,
  type TaskInput,
  verdictOf,
} from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";

export interface MatchRules extends Pick<ForgeRequest, "judging" | "panel"> {
  brief: Brief;
  /** Without edits, each winner advances as it was written. */
  edits: boolean;
}

export interface MatchStart extends MatchRules {
  effects: Effects;
  place: BracketMatch;
  entrants: Pair<Entrant>;
}

export interface MatchContext extends MatchStart {
  exchanges: Exchange[];
  verdict?: Verdict;
  amendment?: Amendment;
}

type Gained = Promise<Partial<MatchContext>>;

const pairOf = ({ entrants: [first, second] }: MatchStart): [number, number] => [first.id, second.id];

const winnerOf = ({ entrants: [first, second], verdict }: MatchContext): Entrant =>
  first.id === verdict?.winner ? first : second;

function said({ exchanges }: MatchContext, kind: Exchange["kind"], { id }: Entrant): string {
  const exchange = exchanges.find((made) => made.kind === kind && made.by === id);
  return required(exchange, `the ${kind} of contender ${id}`).text;
}

async function exchange(match: MatchContext, kind: Exchange["kind"]): Gained {
  const { effects, brief } = match;
  const [first, second] = match.entrants;
  const speak = async (mine: Entrant, theirs: Entrant): Promise<Exchange> => {
    const attack = kind === "rebuttal" && { attack: said(match, "opening", theirs) };
    const input = { brief, mine, theirs, ...attack };
    return { kind, by: mine.id, ...(await effects.perform(`${kind}-${mine.id}`, { kind, input })) };
  };
  return { exchanges: [...match.exchanges, ...(await Promise.all([speak(first, second), speak(second, first)]))] };
}

export const open = (match: MatchContext): Gained => exchange(match, "opening");
export const rebut = (match: MatchContext): Gained => exchange(match, "rebuttal");

/** A judge sees the two sides as A and B, and never an axis, a seeding or an earlier score. */
async function hear(match: MatchContext, seat?: Seat): Promise<JudgeVerdict> {
  const { effects, brief, place, entrants, judging } = match;
  const side = (entrant: Entrant): TaskInput<"reading">["a"] => ({
    variant: entrant.text,
    business: entrant.business,
    opening: said(match, "opening", entrant),
    rebuttal: said(match, "rebuttal", entrant),
  });
  const judge = seat ?? "judge";
  const orders = readingOrders(entrants, judging, `${brief.seed}/${matchStage(place.match)}-${judge}`);
  const readings = orders.map(async ([a, b], index) => ({
    order: [a.id, b.id] as const,
    reading: await effects.perform(`${judge}-reading-${index + 1}`, {
      kind: "reading",
      seat,
      input: { brief, a: side(a), b: side(b) },
    }),
  }));
  return verdictOf(pairOf(match), await Promise.all(readings));
}

async function announce({ effects, place }: MatchContext, verdict: Verdict): Gained {
  await effects.note("verdict", { kind: "verdict", match: place.match, verdict });
  return { verdict };
}

export const judgeAlone = async (match: MatchContext): Gained => announce(match, await hear(match));

export const judgeAsPanel = async (match: MatchContext): Gained =>
  announce(match, panelVerdict(await Promise.all(PANEL_SEATS.map((seat) => hear(match, seat)))));

export async function carryForward(match: MatchContext): Gained {
  const { effects, brief, verdict } = match;
  const { absorbed, ...version } = winnerOf(match);
  const input = { brief, version, objection: required(verdict, "the verdict").objection, absorbed };
  const amendment = await effects.perform("carry-forward", { kind: "carry-forward", input });
  await effects.note("played", { kind: "match", match: playedMatch({ ...match, amendment }) });
  return { amendment };
}

export function playedMatch(match: MatchContext): Match {
  const { place, entrants, exchanges, verdict, amendment = { how: "none", text: "", change: "" } } = match;
  return {
    match: place.match,
    round: place.round,
    pair: pairOf(match),
    variants: Object.fromEntries(entrants.map(({ id, text }) => [id, text])),
    exchanges,
    judge: required(verdict, "the verdict"),
    carryForward: editOf(winnerOf(match), amendment),
  };
}
