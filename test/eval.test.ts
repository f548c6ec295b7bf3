import { controlCases, plantedIdeas } from "@ideasmith/rubrics";
import { dataIn, kill } from "@ideasmith/testkit";
import { expect } from "vitest";
import { callsOf } from "./fixture.ts";
import { test } from "./swarm-fixture.ts";

const EVAL = ["eval", "--lite", "--yes", "--json"];
const CASES = controlCases(40);

function listing(box, count) {
  box.write("ideas.txt", Array.from({ length: count }, (_, n) => `A shared tool shed for block ${n}`).join("\n"));
  return [...EVAL, "ideas.txt"];
}

/** Both referees go by this measure of a text. */
function judgingBy(box, merit, more = () => undefined) {
  box.model.script = (call) => {
    const { kind, prompt, usual } = call;
    if (kind !== "comparison" && kind !== "reading") return more(call);
    const text = (side) =>
      dataIn(prompt, `${kind === "reading" ? "variant" : "plan"} ${side}`)
        .replace(/^\[\d+\] /gm, "")
        .replaceAll("\n", " ");
    const lead = Math.sign(merit(text("A"), "A") - merit(text("B"), "B"));
    if (kind === "comparison") return { reply: { better: ["b", "neither", "a"][lead + 1] } };
    return {
      reply: {
        a: { ...usual.a, scores: { ...usual.b.scores, impact: 3 + lead } },
        b: { ...usual.b, scores: { ...usual.b.scores, impact: 3 } },
      },
    };
  };
}

const failedIn = ({ controls }, referee) =>
  controls.filter((one) => one.referee === referee && !one.passed).map(({ name }) => name);

test.for([
  ["always prefers the longer text", (text) => text.length, ["padded", "flawed"]],
  ["always prefers the first text", (_, side) => Number(side === "A"), ["itself", "flawed", "orders"]],
  ["cannot tell any two apart", () => 0, ["flawed"]],
  ["sees the flaw", (text) => -CASES.some(({ flawed }) => flawed === text), []],
])("the controls tell a model that %s", async ([, merit, failed], { box }) => {
  judgingBy(box, merit);
  const { json } = await box.run([...listing(box, 1), "--arms", "seed,revised"]);
  expect([failedIn(json, "evaluator"), failedIn(json, "judge")]).toEqual([failed, failed]);
  expect(json.warnings[0].includes("cannot be trusted")).toBe(failed.length > 0);

  const checked = await box.run(["doctor", "--judge", "--yes", "--json"]);
  expect([checked.exit, checked.json.ok, checked.json.spend.calls]).toEqual([
    Number(failed.length > 0),
    failed.length === 0,
    20,
  ]);
});

/** The revision of idea n is better than its seed where `isBetter(n)`, and otherwise worse. */
async function revisedAgainstSeed(box, isBetter) {
  const revise = ({ kind, prompt }) => {
    const n = Number(/block (\d+)/.exec(prompt)?.[1]);
    return kind === "revision" ? { reply: { text: `${isBetter(n) ? "Better" : "Worse"} ${n}.` } } : undefined;
  };
  judgingBy(box, (text) => text.startsWith("Better") - text.startsWith("Worse"), revise);
  const { json } = await box.run([...listing(box, 50), "--arms", "seed,revised", "--controls", "0"]);
  return { ...json.comparisons[0], printed: box.read(json.files[0]) };
}

test("an arm that is better on 70% of the ideas is measured as such", async ({ box }) => {
  expect(await revisedAgainstSeed(box, (n) => n % 10 < 7)).toMatchObject({
    wins: 35,
    losses: 15,
    finding: "better",
    printed: expect.stringContaining("70% (56 to 81%)"),
  });
});

test("equal arms come out as not shown", async ({ box }) => {
  expect(await revisedAgainstSeed(box, (n) => n % 2 === 0)).toMatchObject({
    wins: 25,
    losses: 25,
    finding: "not shown",
  });
});

test("the arms share their contenders, refining spends what the forge did, and only the evaluator sees the notes", async ({
  box,
}) => {
  const flags = [...EVAL, "--planted", "2", "--controls", "0", "--evaluator-model", "claude-sonnet-5-5"];
  const estimate = (await box.run([...flags, "--estimate"])).json;
  box.model.script = ({ kind, prompt }) =>
    kind === "repair-check" && !dataIn(prompt, "the version to check").includes("$")
      ? { reply: { flaw: "gone" } }
      : undefined;
  const { json } = await box.run(flags);
  expect([callsOf(box, "variant").length, callsOf(box, "pick").length, json.spend.calls <= estimate.calls]).toEqual([
    8,
    2,
    true,
  ]);
  expect(callsOf(box, "opening")).toHaveLength(2 * (6 + 2));

  const variants = callsOf(box, "variant").map(({ usual }) => usual.text);
  for (const { products } of json.trials) {
    const { seed, revised, best, refined, bracket, forge } = Object.fromEntries(products.map((one) => [one.arm, one]));
    expect([seed, revised, best, bracket, forge].map(({ spend }) => spend.calls)).toEqual([0, 3, 7, 21, 29]);
    expect(variants).toEqual(expect.arrayContaining([best.text, bracket.text]));
    expect(refined.spend.usd / forge.spend.usd).toSatisfy((share) => share >= 1 && share < 1.1);
  }
  expect(json.arms.map(({ flaws }) => [flaws.named.count, flaws.repaired.count, flaws.kept.count])).toEqual([
    [0, 0, 2],
    ...Array(7).fill([2, 2, 2]),
  ]);

  const notes = plantedIdeas(2).flatMap(({ planted }) => Object.values(planted));
  const kindsOf = (holds) => [...new Set(box.model.calls.filter(holds).map(({ kind }) => kind))].sort();
  expect(kindsOf(({ prompt }) => notes.some((note) => prompt.includes(note)))).toEqual([
    "naming-check",
    "repair-check",
  ]);
  expect(kindsOf(({ body }) => body.model === "claude-sonnet-5-5")).toEqual([
    "advice-comparison",
    "comparison",
    "naming-check",
    "repair-check",
  ]);
  for (const { prompt } of callsOf(box, "comparison")) {
    expect(prompt.match(/(?<=<data name=")[^"]+/g)).toEqual(["language", "plan A", "plan B"]);
  }
});

test("the whole advice is compared with one fair chat call and with the quick forge, apart from the texts", async ({
  box,
}) => {
  // The evaluator prefers a memo to any other advice, and between two memos the first.
  box.model.script = ({ kind, prompt }) =>
    kind === "advice-comparison"
      ? { reply: { better: dataIn(prompt, "answer A").includes("The numbers") ? "a" : "b" } }
      : undefined;
  const flags = ["--planted", "1", "--controls", "0", "--arms", "chat,quick,forge", "--founder", "A nurse."];
  const { json } = await box.run([...EVAL, ...flags]);
  expect(json.adviceComparisons).toMatchObject([
    { rival: "chat", wins: 1 },
    { rival: "quick", splits: 1 },
  ]);
  expect(json.arms.map(({ calls }) => calls)).toEqual([1, 5, 29]);
  const [chat] = callsOf(box, "chat");
  expect(chat.prompt.match(/(?<=<data name=")[^"]+/g)).toEqual(["the founder", "language", "the idea to advise on"]);
  for (const { prompt } of callsOf(box, "comparison")) expect(prompt).not.toContain(chat.usual.advice);
});

test("two arms with one text are judged once, and fare alike", async ({ box }) => {
  const [{ idea }] = plantedIdeas(1);
  box.model.script = ({ kind }) => (kind === "revision" ? { reply: { text: idea } } : undefined);
  const { json } = await box.run([...EVAL, "--planted", "1", "--controls", "0", "--arms", "seed,revised,best"]);
  const [seed, revised] = json.trials[0].bouts;
  expect([callsOf(box, "comparison").length, callsOf(box, "repair-check").length]).toEqual([2, 2]);
  expect(revised).toEqual({ ...seed, rival: "revised" });
});

test("an evaluation that stops at its cap shows the table so far, and goes on with the evaluator that was chosen", async ({
  box,
}) => {
  const flags = ["--arms", "seed,best,bracket", "--controls", "1", "--evaluator-model", "claude-sonnet-5-5"];
  const capped = await box.run([...listing(box, 6), ...flags, "--max-calls", "125"]);
  expect([capped.exit, box.model.calls.length]).toEqual([3, 125]);
  expect((await box.run(["show"])).stdout).toMatch(/Bracket against each other arm, on [1-4] idea/);

  const { json } = await box.resume(["--max-calls", "300", "--judge-model", "claude-opus-5-5"]);
  expect([json.trials.map(({ idea }) => idea.at(-1)).join(""), json.models.evaluated]).toEqual([
    "012345",
    ["claude-sonnet-5-5"],
  ]);
});

test("killed in its forge and again while refining, an evaluation ends as if it had not been", async ({ box }) => {
  const flags = [...EVAL, "--planted", "1", "--controls", "0"];
  const substanceOf = ({ trials: [{ products, bouts }], spend }) => [
    products.map(({ seconds, ...rest }) => rest),
    bouts,
    [spend.calls - spend.broken, spend.outputTokens],
  ];
  const whole = substanceOf((await box.run(flags)).json);

  const isRefining = ({ kind, prompt }) => kind === "review" && dataIn(prompt, "earlier critiques").includes("[3]");
  for (const [args, isFatal] of [
    [flags, ({ kind }) => kind === "critique"],
    [["resume", "--yes"], isRefining],
  ]) {
    const running = box.start(args);
    box.model.script = (call) => (isFatal(call) ? kill(running.process) : undefined);
    expect((await running.done).exit).toBeNull();
  }
  box.model.script = () => undefined;
  expect(substanceOf((await box.resume()).json)).toEqual(whole);
});

test("the swarm gives the same evaluation", async ({ box, swarm }) => {
  await swarm.startAll();
  const flags = [...EVAL, "--planted", "1", "--controls", "1"];
  const [here, there] = [(await box.run(flags)).json, (await box.run(flags, swarm.remote)).json];
  expect([there.comparisons, there.controls, there.spend]).toEqual([here.comparisons, here.controls, here.spend]);
  expect(here.comparisons).toHaveLength(7);
});

test.for([
  [[], "Give either a file"],
  [["missing.txt"], "missing.txt"],
  [["ideas.txt", "--planted"], "Give either a file"],
  [["ideas.txt", "--arms", "forge"], "two arms or more"],
  [["ideas.txt", "--arms", "seed,forg"], '"forge"'],
  [["ideas.txt", "--arms", "seed,refined"], "needs the arm forge"],
  [["--planted", "41"], "--planted"],
  [["many.txt"], "the limit is 100"],
  [["long.txt"], "Line 3 of long.txt is longer than 2,000 characters"],
])("eval %j is refused by name, with nothing spent", async ([args, why], { box }) => {
  listing(box, 1);
  box.write("many.txt", Array.from({ length: 101 }, (_, n) => `Idea ${n}`).join("\n"));
  box.write("long.txt", `A shed\n\n${"word ".repeat(500)}`);
  const { exit, stderr } = await box.run([...EVAL, ...args]);
  expect([exit, stderr, box.model.calls]).toEqual([2, expect.stringContaining(why), []]);
});

test("a text that only copies the prompt's tag is asked for again", async ({ box }) => {
  box.model.script = ({ kind }) =>
    kind === "revision" && callsOf(box, kind).length === 1 ? { reply: { text: "<data name=" } } : undefined;
  const { json } = await box.run([...listing(box, 1), "--arms", "seed,revised", "--controls", "0"]);
  expect([json.spend.repairs, json.trials[0].products[1].text]).toEqual([1, callsOf(box, "revision")[1].usual.text]);
});

test("an arm that keeps no word limit is named", async ({ box }) => {
  box.model.script = ({ kind }) => (kind === "revision" ? { reply: { text: "More. ".repeat(300) } } : undefined);
  const { json } = await box.run([...listing(box, 2), "--arms", "seed,revised,best", "--controls", "0"]);
  expect(json.warnings.at(-1)).toContain("2 texts of revised ran past the limit of 200 words");
});

test("another evaluator is advised only where it shares a family with the other models", async ({ box }) => {
  const flags = ["eval", "--planted", "1", "--controls", "0", "--arms", "seed,revised", "--yes", "--max-calls", "50"];
  const apart = ["--evaluator-model", "qwen3-32b", "--endpoint", `${box.model.url}/v1`];
  const runs = [await box.run(flags), await box.run([...flags, ...apart])];
  expect(runs.map(({ exit, stdout }) => [exit, stdout.includes("--evaluator-model")])).toEqual([
    [0, true],
    [0, false],
  ]);
});
