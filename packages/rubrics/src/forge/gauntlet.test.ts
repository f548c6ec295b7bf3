import fc from "fast-check";
import { expect, test } from "vitest";
import { closingCheckOf, closingOrders } from "./closing-check.ts";
import { editOf } from "./edit.ts";
import { gauntletOf, openObjections } from "./gauntlet.ts";

test("every open objection ends as answered by a real edit, or among the open risks", () => {
  const fates = fc.array(fc.constantFrom("answered", "untouched", "open"), { maxLength: 22 });
  fc.assert(
    fc.property(fates, fc.gen(), fc.boolean(), (given, gen, edits) => {
      const criticisms = given.map((_, index) => ({ text: `c${index}`, against: 1, match: null }));
      const critique = { objection: "best", fates: given.map((fate) => ({ fate, grounds: "" })) };
      const open = openObjections(criticisms, critique).map(({ text }) => text);
      const [answered, covers] = [gen(fc.subarray, open), gen(fc.subarray, open)];
      const amendment = {
        text: edits ? "new" : "old",
        change: "",
        answered,
        openRisks: [{ risk: "risk", covers }],
      };

      const gauntlet = gauntletOf({ text: "old" }, criticisms, critique, amendment);
      expect(open).toHaveLength(1 + given.filter((fate) => fate === "open").length);
      expect(gauntlet.openRisks).toEqual([
        "risk",
        ...open.filter((text) => !covers.includes(text) && !(edits && answered.includes(text))),
      ]);
      for (const { text, amended } of gauntlet.criticisms) {
        expect(amended).toBe(edits && answered.includes(text) && !covers.includes(text));
      }
    }),
  );
});

test("an objection that was left for a test stays open, although the critic calls it answered", () => {
  const criticisms = [{ text: "Will they pay?", needsTest: true }, { text: "Too dear" }];
  const fates = criticisms.map(() => ({ fate: "answered", grounds: "" }));
  expect(openObjections(criticisms, { objection: "best", fates }).map(({ text }) => text)).toEqual([
    "best",
    "Will they pay?",
  ]);
});

test("an unchanged text is a no-op whatever its writer says, and a declared no-op changes nothing", () => {
  expect(editOf({ text: "A shed." }, { how: "adding", text: " A\nshed. ", change: "Much" })).toMatchObject({
    noOp: true,
    after: "A shed.",
  });
  expect(editOf({ text: "A shed." }, { how: "none", text: "A van.", change: "Fine" })).toMatchObject({
    noOp: true,
    after: "A shed.",
  });
  expect(editOf({ text: "A shed." }, { how: "replacing", text: "A van.", change: "Van" })).toMatchObject({
    noOp: false,
    after: "A van.",
  });
});

test.each([0, 1, 2])(
  "a judge that always picks position %i never prefers the final text in both orders",
  (position) => {
    const stages = { seed: "seed", champion: "champion", final: "final" };
    const picks = closingOrders(stages, "both-orders").map((texts) => ({ best: texts[position], grounds: "" }));
    expect(closingCheckOf(stages, picks).outcome).toBe(position === 1 ? "final-not-preferred" : "close-call");
  },
);

test("picking a champion that was never edited is picking the final text", () => {
  const stages = { seed: "seed", champion: "same", final: "same" };
  expect(closingCheckOf(stages, [{ best: "same", grounds: "" }]).outcome).toBe("final-preferred");
});
