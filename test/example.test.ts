import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@ideasmith/testkit";
import { expect } from "vitest";
import { NO_KEY, test } from "./fixture.ts";

const JOURNAL = join(ROOT, "examples/plumber-quotes.jsonl");

test("the example opens whole with no key and says what it is", async ({ box }) => {
  const show = (flag) => box.run(["show", JOURNAL, flag], { env: NO_KEY });
  const { result } = JSON.parse(readFileSync(JOURNAL, "utf8").trim().split("\n").at(-1));
  expect((await show("--json")).json).toEqual(result);
  const { stdout } = await show("--transcript");
  expect(stdout).toMatch(/^# [^#]*\*\*Warning:\*\* This is an example. Its replies are model-written/);
  await expect(stdout).toMatchFileSnapshot("../examples/plumber-quotes.md");
});

test("the README quotes the example's memo word for word", () => {
  const read = (file) => readFileSync(join(ROOT, file), "utf8");
  const quoted = read("README.md").match(/(?<=^> ).+/gm);
  expect(quoted.filter((line) => !read("examples/plumber-quotes.md").includes(line))).toEqual([]);
});
