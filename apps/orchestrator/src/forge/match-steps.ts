import {
  type BracketMatch,
  type Brief,
  type Exchange,
  type ForgeRequest,
  type JudgeVerdict,
  type Match,
  PANEL_SEATS,
  type Seat,
  type TaskInput,
  type Verdict,
} from "@ideasmith/protocol";
import { type Entrant, editOf, type Pair, panelVerdict, readingOrders, required, verdictOf } from "@ideasmith/rubrics";
import type { Effects } from "../effects.ts";

export interface MatchInput {
  effects: Effects;
  brief: Brief;
  fixture: BracketMatch;
  entrants: Pair<Entrant>;
  judging: ForgeRequest["judging"];
  panel: boolean;
}

export interface MatchContext extends MatchInput {
  exchanges: Exchange[];
  verdict?: Verdict;
}

const stepId = ({ fixture }: MatchInput, step: string): string => `match-${fixture.match}-${step}`;

const pairOf = ({ entrants: [first, second] }: MatchInput): [number, number] => [first.id, second.id];

function said({ exchanges }: MatchContext, kind: Exchange["kind"], { id }: Entrant): string {
  const exchange = exchanges.find((made) => made.kind === kind && made.by === id);
  return required(exchange, `the ${kind} of contender ${id}`).text;
}

function bothSides(
  { entrants: [first, second] }: MatchInput,
  speak: (mine: Entrant, theirs: Entrant) => Promise<Exchange>,
): Promise<Exchange[]> {
  return Promise.all([speak(first, second), speak(second, first)]);
}

export function open(match: MatchContext): Promise<Exchange[]> {
  return bothSides(match, async (mine, theirs) => {
    const input = { brief: match.brief, mine: mine.text, theirs: theirs.text };
    const argument = await match.effects.perform(stepId(match, `opening-${mine.id}`), { kind: "opening", input });
    return { kind: "opening", by: mine.id, ...argument };
  });
}

export function rebut(match: MatchContext): Promise<Exchange[]> {
  return bothSides(match, async (mine, theirs) => {
    const input = { brief: match.brief, mine: mine.text, theirs: theirs.text, attack: said(match, "opening", theirs) };
    const argument = await match.effects.perform(stepId(match, `rebuttal-${mine.id}`), { kind: "rebuttal", input });
    return { kind: "rebuttal", by: mine.id, ...argument };
  });
}

/** A judge sees the two sides as A and B, and never an axis, a seeding or an earlier score. */
async function hear(match: MatchContext, seat: Seat): Promise<JudgeVerdict> {
  const side = (entrant: Entrant): TaskInput<"reading">["a"] => ({
    variant: entrant.text,
    opening: said(match, "opening", entrant),
    rebuttal: said(match, "rebuttal", entrant),
  });
  const orders = readingOrders(match.entrants, match.judging, `${match.brief.seed}/${stepId(match, seat)}`);
  const readings = orders.map(async ([a, b], index) => ({
    order: [a.id, b.id] as const,
    reading: await match.effects.perform(stepId(match, `${seat}-reading-${index + 1}`), {
      kind: "reading",
      seat,
      input: { brief: match.brief, a: side(a), b: side(b) },
    }),
  }));
  return verdictOf(pairOf(match), await Promise.all(readings));
}

async function announce(match: MatchContext, verdict: Verdict): Promise<Verdict> {
  const note = { kind: "verdict", match: match.fixture.match, verdict } as const;
  return (await match.effects.note(stepId(match, "verdict"), note)).verdict;
}

export async function judgeAlone(match: MatchContext): Promise<Verdict> {
  return announce(match, await hear(match, "judge"));
}

export async function judgeAsPanel(match: MatchContext): Promise<Verdict> {
  return announce(match, panelVerdict(await Promise.all(PANEL_SEATS.map((seat) => hear(match, seat)))));
}

export async function carryForward(match: MatchContext): Promise<Match> {
  const { effects, brief, fixture, entrants, exchanges } = match;
  const judge = required(match.verdict, "the verdict");
  const { text, absorbed } = entrants[0].id === judge.winner ? entrants[0] : entrants[1];
  const amendment = await effects.perform(stepId(match, "carry-forward"), {
    kind: "carry-forward",
    input: { brief, text, objection: judge.objection, absorbed },
  });
  const played: Match = {
    match: fixture.match,
    round: fixture.round,
    pair: pairOf(match),
    variants: Object.fromEntries(entrants.map(({ id, text }) => [id, text])),
    exchanges,
    judge,
    carryForward: editOf(text, amendment),
  };
  return (await effects.note(stepId(match, "played"), { kind: "match", match: played })).match;
}
