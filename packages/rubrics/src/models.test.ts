import { expect, test } from "vitest";
import { chooseModels } from "./model-choices.ts";
import { isSmallModel, shareAFamily } from "./model-names.ts";

test("a later source wins, and within one source the more specific field does", () => {
  const file = {
    model: "file",
    models: { contender: { model: "writer", effort: "max" }, panel2: { model: "second" } },
  };
  const notOn = (usual, choices) =>
    Object.fromEntries(
      Object.entries(choices).flatMap(([seat, { model }]) => (model === usual ? [] : [[seat, model]])),
    );
  expect(notOn("file", chooseModels("default", file))).toEqual({
    contender: "writer",
    debate: "writer",
    panel2: "second",
  });
  expect(notOn("j", chooseModels("default", file, { judgeModel: "j" }))).toEqual({
    contender: "writer",
    debate: "writer",
  });
  expect(chooseModels("default", file, { debateModel: "cheap" }).debate).toEqual({ model: "cheap", effort: "low" });
  expect(chooseModels("default", file, { model: "flag" }).contender).toEqual({ model: "flag", effort: "max" });
});

test("a model is small by the size in its name", () => {
  const names = [
    "local/smollm2-360m-q8_0",
    "qwen3:8b",
    "local/mine",
    "llama-3.3-70b",
    "claude-opus-5-5",
    "gpt-4.1-1m",
    "qwen3-235b-a22b",
  ];
  expect(names.filter(isSmallModel)).toEqual(names.slice(0, 3));
});

test("a family is the same through any publisher or size", () => {
  expect(shareAFamily(["claude-opus-5-5"], ["anthropic/claude-haiku-5-5"])).toBe(true);
  expect(shareAFamily(["local/qwen3-8b"], ["local/smollm2-360m"])).toBe(false);
});
