import { MOST_FIXED_TOKENS, TASKS } from "@ideasmith/rubrics";
import { IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { test } from "./fixture.ts";

/** Anthropic has refused a schema of 80. */
const propertiesIn = (schema) =>
  typeof schema === "object" && schema
    ? Object.values(schema).reduce(
        (count, inner) => count + propertiesIn(inner),
        Object.keys(schema.properties ?? {}).length,
      )
    : 0;

test("no prompt's instructions and schema outgrow what the budget reserves for them", async ({ box }) => {
  // Ideas that are alike make for a check of duplicates.
  const alike = ({ ideas }) => ({ ideas: ideas.map((idea) => ({ ...idea, solution: "Invoices export to a sheet." })) });
  box.model.script = ({ kind, usual }) =>
    kind === "ideas" ? { reply: alike(usual) } : kind === "dimension-score" ? { reply: { score: 30 } } : undefined;
  box.write("memory/user_profile.md", "I can code.");
  await box.discover(["--sources", "none"]);
  await box.run(["run", "--top", "1", "--force", "--sources", "hackernews", "--yes"]);
  await box.run(["eval", "--planted", "1", "--arms", "revised,best", "--controls", "0", "--lite", "--yes"]);
  await box.run(["eval", "--planted", "1", "--arms", "chat,quick", "--controls", "0", "--yes"]);
  await box.run(["forge", IDEA, "--quick", "--research", "--sources", "hackernews", "--language", "German", "--yes"]);
  const unseen = Object.keys(TASKS).filter(
    (kind) => TASKS[kind].role !== "research" && !box.model.calls.some((call) => call.kind === kind),
  );
  expect(unseen).toEqual([]);
  for (const { body } of box.model.calls) {
    // Even at two bytes a token, which is half of what English takes.
    expect(Buffer.byteLength(body.system + JSON.stringify(body.output_config)) / 2).toBeLessThan(MOST_FIXED_TOKENS);
    expect(propertiesIn(body.output_config.format.schema)).toBeLessThan(40);
  }
});

test("a whole forge sends Anthropic one schema for each kind of reply", async ({ box }) => {
  box.model.script = ({ kind, prompt }) =>
    kind === "variant" && prompt.includes("Wedge:") ? { reply: { text: "Only one sentence." } } : undefined;
  await box.run(["forge", IDEA, "--yes"]);
  for (const { body } of box.model.calls) expect(propertiesIn(body.output_config.format.schema)).toBeLessThan(40);
  expect(new Set(box.model.calls.map(({ body }) => JSON.stringify(body.output_config.format))).size).toBe(11);
});
