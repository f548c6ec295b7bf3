import fc from "fast-check";
import { expect, test } from "vitest";
import { sentencesOf, wordCount } from "./segments.ts";
import { holdsEntry, unsourced } from "./unsourced.ts";
import { wordDiff } from "./word-diff.ts";

test("words and sentences are found in scripts with and without spaces", () => {
  expect(wordCount("A 30-day trial, for €4.50.")).toBe(5);
  expect(wordCount("一个帮助小餐馆根据天气预测备货量的应用")).toBeGreaterThan(7);
  expect(sentencesOf("It costs 4.50 euros. Really?\n天气很好。备货吧！")).toEqual([
    "It costs 4.50 euros.",
    "Really?",
    "天气很好。",
    "备货吧！",
  ]);
});

test("a word diff spells both of its texts", () => {
  const text = fc
    .array(fc.constantFrom("a", "shed", "van", " ", " ", ", ", "\n", "天气"), { size: "medium" })
    .map((parts) => parts.join(""));
  const without = (parts, kind) => parts.flatMap((part) => (part.kind === kind ? [] : part.text)).join("");
  fc.assert(
    fc.property(text, text, (before, after) => {
      const parts = wordDiff(before, after);
      expect([without(parts, "added"), without(parts, "removed")]).toEqual([before, after]);
    }),
  );
});

test("a word diff marks only what changed, and does not shred a rewritten phrase", () => {
  expect(
    wordDiff("Residents rent a drill by the hour today.", "Residents rent one ladder by annual fee today."),
  ).toEqual([
    { kind: "kept", text: "Residents rent " },
    { kind: "removed", text: "a drill by the hour " },
    { kind: "added", text: "one ladder by annual fee " },
    { kind: "kept", text: "today." },
  ]);
});

test.each([
  { text: "It costs €5 and serves 1.000 flats.", given: "5 euros, 1,000 flats", found: [] },
  { text: "5% of 40 blocks pay $1.5M.", given: "5 euros and 15 blocks", found: ["5%", "40 blocks", "$1.5M"] },
  { text: "At 4 Mill Road, 50 or more, for a 2-year term.", given: "", found: ["4 Mill Road", "50", "2-year"] },
  { text: "A B2B tool; see www.x.example/9.", given: "", found: ["www.x.example/9"] },
  { text: "每月30元", given: "每月３０元", found: [] },
])("of '$text', these were never given: $found", ({ text, given, found }) => {
  expect(unsourced(text, given)).toEqual(found);
});

test("a figure is not found inside a longer one", () => {
  const texts = ["Up to 150.", "It costs 4.50.", "Some 50,000.", "Of 150, 50."];
  expect(texts.filter((text) => holdsEntry(text, "50"))).toEqual(["Of 150, 50."]);
});
