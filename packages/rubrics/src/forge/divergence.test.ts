import { expect, test } from "vitest";
import { sentencesOf } from "../text/segments.ts";
import samples from "./divergence.samples.json" with { type: "json" };
import { overlap, rewordedBy } from "./divergence.ts";

const field = samples.variants.map((text, index) => ({ id: index + 1, text }));
const range = (numbers) => [Math.min(...numbers), Math.max(...numbers)].map((number) => number.toFixed(2));

/** Every other sentence from the variant, and the rest from its paraphrase. */
const halfCopies = samples.variants.map((text, index) =>
  [
    ...sentencesOf(text).filter((_, n) => n % 2 === 0),
    ...sentencesOf(samples.paraphrases[index]).filter((_, n) => n % 2 === 1),
  ].join(" "),
);

test("no two variants that really differ are taken for rewordings", () => {
  expect(field.flatMap((variant) => rewordedBy(variant, field))).toEqual([]);
});

test("a variant that shares half its sentences with another is caught, and only the higher number is", () => {
  expect(halfCopies.map((text) => rewordedBy({ id: 9, text }, field).map(({ id }) => id))).toEqual(
    field.map(({ id }) => [id]),
  );
  expect(rewordedBy({ id: 0, text: halfCopies[0] }, field)).toEqual([]);
});

test("the overlaps are those that the docs give", () => {
  const { variants, paraphrases } = samples;
  expect({
    different: range(variants.flatMap((text, index) => variants.slice(0, index).map((other) => overlap(text, other)))),
    halfCopies: range(halfCopies.map((text, index) => overlap(text, variants[index]))),
    paraphrases: range(paraphrases.map((text, index) => overlap(text, variants[index]))),
  }).toEqual({ different: ["0.16", "0.39"], halfCopies: ["0.54", "0.69"], paraphrases: ["0.23", "0.33"] });
});
