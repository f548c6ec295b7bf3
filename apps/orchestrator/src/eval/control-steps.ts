import type { Control, ControlCase, Preference, Referee } from "@ideasmith/protocol";
import { type CaseReading, controlsOf, outcomeOf, type TaskInput, totalOf } from "@ideasmith/rubrics";
import { type Effects, type JobStart, within } from "../effects.ts";
import { compare } from "./evaluation-steps.ts";

const TERMS = { constraints: [], language: "English" };

const undebated = (variant: string): TaskInput<"reading">["a"] => ({ variant, opening: "(none)", rebuttal: "(none)" });

type Read = (effects: Effects, id: string, a: string, b: string, intent: string) => Promise<Preference>;

/** Each is asked as in its real work. The judge's brief holds only the intent, which favours neither text. */
const READERS: Record<Referee, Read> = {
  evaluator: async (effects, id, a, b) => (await compare(effects, id, { brief: TERMS, a, b })).better,
  async judge(effects, id, a, b, intent) {
    const brief = { ...TERMS, seed: intent, intent: { user: null, problem: null, mechanism: null, price: null } };
    const reading = await effects.perform(id, { kind: "reading", input: { brief, a: undebated(a), b: undebated(b) } });
    const lead = totalOf(reading.a.scores) - totalOf(reading.b.scores);
    return lead === 0 ? "neither" : lead > 0 ? "a" : "b";
  },
};

async function readCase(effects: Effects, read: Read, { intent, sound, ...copies }: ControlCase): Promise<CaseReading> {
  const against = async (copy: keyof typeof copies): Promise<CaseReading["padded"]> =>
    outcomeOf(
      ...(await Promise.all([
        read(effects, `${copy}-1`, sound, copies[copy], intent),
        read(effects, `${copy}-2`, copies[copy], sound, intent),
      ])),
    );
  const [itself, padded, flawed] = await Promise.all([
    read(effects, "itself", sound, sound, intent),
    against("padded"),
    against("flawed"),
  ]);
  return { itself, padded, flawed };
}

export async function runControls({ effects, request }: JobStart<"eval">): Promise<undefined> {
  const ofReferee = async (referee: Referee): Promise<Control[]> => {
    const readings = request.controls.map((one, n) =>
      readCase(within(effects, `control${n + 1}-${referee}`), READERS[referee], one),
    );
    return controlsOf(referee, await Promise.all(readings));
  };
  await effects.note("controls", {
    kind: "controls",
    controls: (await Promise.all(request.referees.map(ofReferee))).flat(),
  });
}
