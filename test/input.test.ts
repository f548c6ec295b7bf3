import { existsSync } from "node:fs";
import { join } from "node:path";
import { dataIn, IDEA } from "@ideasmith/testkit";
import { expect } from "vitest";
import { callsOf, NO_KEY, test } from "./fixture.ts";

test.for([
  { args: ["forge", "  "], says: "The idea is empty" },
  { args: ["forge"], says: "The idea is missing" },
  { args: ["forge", "x".repeat(20_001)], says: "longer than 20,000 characters" },
  { args: ["forge", "--file", "gone.md"], says: "gone.md does not exist" },
  { args: ["forge", "--file", "/dev/zero"], says: "longer than 20,000 characters" },
  { args: ["forge", "idea.md"], says: 'no such idea or file: "idea.md"' },
  { args: ["forge", "shed"], says: 'no such idea or file: "shed"' },
  { args: ["diagnose", "café-app"], says: 'no such idea or file: "café-app"' },
  { args: ["run", "my pitch.pdf"], says: 'no such idea or file: "my pitch.pdf"' },
  { args: ["forge", "ideasmith.yaml"], yaml: "# mine", says: "is a file, not an idea" },
  { args: ["forge", "ideasmit.yaml"], yaml: "# mine", says: "The nearest: ideasmith.yaml" },
  { args: ["forge", IDEA], env: { ANTHROPIC_API_KEY: "" }, says: "ANTHROPIC_API_KEY is empty or not set" },
  { args: ["forge", IDEA, "--sources", "exa"], says: "--sources goes with --research" },
  {
    args: ["forge", IDEA, "--endpoint", "http://127.0.0.1:1/v1?api-key=abc"],
    says: "must hold no user, password or key",
  },
  { args: ["forge", IDEA, "--lit"], says: "unknown option '--lit'" },
  { args: ["forge", IDEA, "--max-usd", "-3"], says: "'--max-usd <amount>' argument '-3' is invalid" },
  { args: ["forge", IDEA, "--max-calls", "1.5"], says: "--max-calls: " },
  { args: ["forge", IDEA, "--judging", "twice"], says: "--judging" },
  { args: ["forge", IDEA, "--endpoint", "localhost:1234"], says: "--endpoint: must be a URL" },
  { args: ["forge", IDEA], env: { IDEASMITH_SLOTS: "0" }, says: "IDEASMITH_SLOTS" },
  { args: ["forge", IDEA], yaml: "modle: x", says: 'Unrecognized key: "modle"' },
  { args: ["forge", IDEA], yaml: "modle:", says: '"modle"' },
  { args: ["forge", IDEA], yaml: "models:\n  judge: { effort: huge }", says: "models.judge.effort" },
  { args: ["forge", IDEA], yaml: "model: [", says: "ideasmith.yaml is not valid YAML" },
  { args: ["forge", IDEA, "--model", "claude-opus-5-5"], env: NO_KEY, says: "no way to reach the model" },
  {
    args: ["forge", IDEA, "--model", "local"],
    env: { IDEASMITH_LOCAL_MODEL: "no.gguf" },
    says: "no.gguf does not exist",
  },
  { args: ["forge", IDEA, "--detach"], says: "no swarm to leave the run to" },
  { args: ["forge", "--each", "/dev/null"], says: "holds no ideas" },
  { args: ["resume", "../../x"], says: 'There is no run "../../x"' },
])("refused by name, with nothing spent or stored: $says", async ({ args, env, yaml, says }, { box }) => {
  if (yaml) box.write("ideasmith.yaml", yaml);
  const { exit, stderr, json } = await box.run([...args, "--yes", "--json"], { env });
  expect(stderr).toContain(says);
  expect([exit, json.status, box.model.calls.length]).toEqual([2, "rejected", 0]);
  expect(existsSync(join(box.folder, ".ideasmith"))).toBe(false);
});

const BRIEF = '---\ntitle: Café\n---\n# A "shed" 🛠 | <b>x</b>\n\n- `drills` for ../neighbours';

test.for([
  { name: "a file with a BOM and CRLF", args: ["--file", "my idea.md"], seed: BRIEF },
  { name: "standard input", args: ["-"], input: `${BRIEF}\n`, seed: BRIEF },
  { name: "an argument that begins with a dash", args: ["- a shed, -5% cheaper"], seed: "- a shed, -5% cheaper" },
  { name: "an argument that begins with front matter", args: [BRIEF], seed: BRIEF },
  { name: "unquoted words", args: ["a", "tool", "shed"], seed: "a tool shed" },
])("an idea from $name reaches the model whole", async ({ args, input, seed }, { box }) => {
  box.write("my idea.md", `\ufeff${BRIEF.normalize("NFD").replaceAll("\n", "\r\n")}`);
  await box.run(["forge", ...args, "--yes", "--max-calls", "1"], { input });
  expect(dataIn(box.model.calls[0].prompt, "the founder's idea")).toBe(seed);
});

test("flags beat the environment, which beats the file, and each seat has its own effort", async ({ box }) => {
  box.write("ideasmith.yaml", "model: claude-file\nmaxCalls: 2\nmodels:\n  judge: { effort: medium }\n");
  const used = async (flags, env) => {
    await box.forge(flags, { env });
    return box.model.calls.splice(0).map(({ body }) => `${body.model} ${body.output_config.effort}`);
  };
  const env = { IDEASMITH_MODEL: "claude-env" };
  expect(await used([])).toEqual(["claude-file low", "claude-file medium"]);
  expect(await used([], env)).toEqual(["claude-env low", "claude-env medium"]);
  expect(await used(["--model", "claude-flag", "--max-calls", "1"], env)).toEqual(["claude-flag low"]);
});

test("IDEASMITH_SLOTS bounds the calls in flight", async ({ box }) => {
  box.model.script = () => new Promise((resolve) => setTimeout(resolve, 15));
  await box.forge([], { env: { IDEASMITH_SLOTS: "1" } });
  const variants = callsOf(box, "variant");
  expect(variants.slice(1).map(({ startedAt }, index) => startedAt >= variants[index].endedAt)).toEqual([
    true,
    true,
    true,
  ]);
});

test("init writes settings that load, and never replaces the user's", async ({ box }) => {
  expect((await box.run(["init", "--json"])).json.files).toContain("ideasmith.yaml");
  expect((await box.run(["forge", IDEA, "--estimate", "--json"])).json.calls).toBe(65);
  box.write("ideasmith.yaml", "slots: 2");
  expect((await box.run(["init", "--json"])).json.files).toEqual([]);
  expect(box.read("ideasmith.yaml")).toBe("slots: 2");
});

test("doctor spends nothing, and gives a fix for each failure", async ({ box }) => {
  const retired = await box.run(["doctor", "--json"]);
  expect(retired.exit).toBe(1);
  expect(retired.json.checks.filter(({ status }) => status === "failed")).toMatchObject([
    { name: "claude-opus-5-5", fix: expect.stringContaining("--model") },
  ]);
  box.model.served = ["claude-opus-5-5"];
  expect((await box.run(["doctor"])).exit).toBe(0);
  box.write("ideasmith.yaml", "slots: many");
  expect((await box.run(["doctor"])).stdout).toContain("[failed] settings: ideasmith.yaml: slots");
  expect(box.model.calls).toEqual([]);
});

test("a short idea may end in a file's name", async ({ box }) => {
  expect((await box.run(["forge", "Linter for package.json", "--estimate"])).exit).toBe(0);
});
