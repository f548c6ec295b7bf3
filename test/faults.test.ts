import { IDEA, seeded } from "@ideasmith/testkit";
import { expect } from "vitest";
import { callsOf, NO_KEY, recordsIn, substanceOf, test } from "./fixture.ts";

test("with a fifth of all calls failing, a full forge still ends on the same result", async ({ box }) => {
  const clean = await box.run(["forge", IDEA, "--yes", "--json"]);
  box.model.calls.length = 0;
  const faults = [{ status: 429 }, { status: 529 }, { end: "cut" }];
  const met = [];
  box.model.script = ({ id, time }) => {
    const fault = faults[Math.floor(seeded(`${id}/${time}`)() * 15)];
    // Three broken tries in a row pause a run by design, so a prompt is not cut a third time.
    if (!fault || (fault.end && time > 3)) return undefined;
    met.push(fault);
    return fault;
  };
  const { json } = await box.run(["forge", IDEA, "--yes", "--json"]);
  expect(new Set(met).size).toBe(3);
  expect(substanceOf(json)).toEqual(substanceOf(clean.json));
  expect(json.spend.calls).toBe(65 + met.filter(({ end }) => end).length);
});

test("a 429 on the last call is waited out, and nothing earlier is paid again", async ({ box }) => {
  box.model.script = ({ kind, time }) =>
    kind === "closing-check" && time === 1 ? { status: 429, retryAfter: 1 } : undefined;
  const { json, stderr } = await box.forge();
  expect(json.spend.calls).toBe(29);
  expect(box.model.calls).toHaveLength(30);
  expect(stderr).toContain("Waiting 1 s.");
});

test.for([
  { fault: { status: 401 }, fix: "Set ANTHROPIC_API_KEY" },
  { fault: { status: 402 }, fix: "Add credit" },
  { fault: { status: 429, code: "enforced_spend_limit_reached" }, fix: "Raise that limit" },
  { fault: { status: 404 }, fix: "Name another." },
])(
  "$fault.status stops at once with the provider's words and its own fix, and resumes",
  async ({ fault, fix }, { box }) => {
    box.model.script = ({ kind, body }) =>
      kind === "critique" && body.model === "claude-opus-5-5" ? { ...fault, message: "no, dummy-key-1234" } : undefined;
    const { exit, json, stderr } = await box.forge();
    expect([exit, json.reason]).toEqual([1, "blocked"]);
    expect(stderr).toContain("no, [key]");
    expect(stderr).toContain(fix);
    expect(callsOf(box, "critique")).toHaveLength(1);
    expect(box.read(box.journal)).not.toContain("dummy-key");

    const resumed = await box.resume(["--model", "claude-sonnet-5-5"]);
    expect(resumed.json.spend.calls).toBe(29);
    expect(resumed.json.models.judged).toEqual(["claude-opus-5-5", "claude-sonnet-5-5"]);
  },
);

test.for([
  { name: "prose", turn: { text: "Sure! Here it is." }, problem: "must be one JSON object" },
  { name: "a fence, with a field missing", turn: { text: '```json\n{"how":"none"}\n```' }, problem: "text: " },
  { name: "cut-off JSON", turn: { text: '{"grounds":"It', end: "max_tokens" }, problem: "cut off" },
])(
  "a reply in $name is repaired twice with the problem shown, then fails resumably",
  async ({ turn, problem }, { box }) => {
    box.model.script = ({ kind }) => (kind === "final-amendment" ? turn : undefined);
    const { exit, json, stderr } = await box.forge();
    expect([exit, json.reason]).toEqual([1, "failed"]);
    expect(stderr).toContain(problem);
    expect(stderr).not.toMatch(/\n\s+at /);
    const tries = callsOf(box, "final-amendment");
    expect(tries).toHaveLength(3);
    expect(tries[1].prompt).toContain(turn.text);
    expect(tries[1].prompt).toContain(problem);

    box.model.script = () => undefined;
    expect((await box.resume()).json.spend).toMatchObject({ calls: 32, repairs: 3 });
  },
);

test("a pointer to a sentence that does not exist is repaired, never quoted", async ({ box }) => {
  box.model.script = ({ kind, usual, prompt }) =>
    kind === "reading" && !prompt.includes("from 1 to 3") ? { reply: { a: { ...usual.a, top: 4 } } } : undefined;
  expect((await box.forge()).json.spend.repairs).toBe(3);
});

test("while the judge is down nobody advances", async ({ box }) => {
  box.write("ideasmith.yaml", "patienceSeconds: 0\n");
  box.model.script = ({ kind }) => (kind === "reading" ? { status: 503 } : undefined);
  expect((await box.forge()).json).toMatchObject({ status: "waiting", reason: "blocked" });
  expect(recordsIn(box).filter(({ note }) => note?.kind === "verdict")).toEqual([]);
  expect(callsOf(box, "carry-forward")).toEqual([]);
});

test.for(["/v1", "/v1/", ""])(
  "an endpoint ending in '%s' works with no key and no model named",
  async (path, { box }) => {
    const { json } = await box.forge(["--endpoint", box.model.url + path], { env: NO_KEY });
    expect(json.models.argued).toEqual(["fake-model"]);
    expect(new Set(box.model.calls.map(({ path, headers }) => `${path} ${headers.authorization}`))).toEqual(
      new Set(["/v1/chat/completions undefined"]),
    );
  },
);

test("a judge from another family goes to the endpoint, and a small one is called small", async ({ box }) => {
  const env = { OPENAI_BASE_URL: `${box.model.url}/v1`, OPENAI_API_KEY: "other-key" };
  const { json } = await box.forge(["--judge-model", "qwen3:8b"], { env });
  expect(callsOf(box, "reading")[0]).toMatchObject({
    path: "/v1/chat/completions",
    headers: { authorization: "Bearer other-key" },
  });
  expect(callsOf(box, "opening")[0].path).toBe("/v1/messages");
  expect(json.models.sameFamily).toBe(false);
  expect(json.result.warnings.join()).toContain("a small model (qwen3:8b)");
});

test("an endpoint in a settings file is not given the environment's key", async ({ box }) => {
  box.write("ideasmith.yaml", `endpoint: ${box.model.url}/v1\n`);
  await box.forge([], { env: { OPENAI_API_KEY: "other-key" } });
  expect(box.model.calls).toHaveLength(29);
  expect(JSON.stringify(box.model.calls.map(({ headers }) => headers))).not.toContain("-key");
});

test("a forge ends on a server with several habits at once, each of which it meets once", async ({ box }) => {
  box.model.script = ({ body, usual }) => {
    const refused =
      ["stream_options", "max_tokens"].find((name) => name in body) ??
      (body.response_format.json_schema && "json_schema");
    if (refused) return { status: 400, message: `Unsupported parameter: ${refused}` };
    return { text: `<think>Hm.</think>\n\`\`\`json\n${JSON.stringify(usual)}\n\`\`\`` };
  };
  const { json } = await box.forge(["--endpoint", box.model.url]);
  expect([json.spend.calls, json.spend.repairs, box.model.calls.length]).toEqual([29, 0, 32]);
});

test("on a server that cuts long prompts, no verdict is made", async ({ box }) => {
  box.model.script = ({ prompt }) => ({ inputTokens: Math.min(1_024, Math.ceil(prompt.length / 4)) });
  const { exit, stderr, json } = await box.forge(["--endpoint", box.model.url]);
  expect([exit, json.spend.calls]).toEqual([1, box.model.calls.length]);
  expect(stderr).toMatch(/read only 1024 tokens[\s\S]*OLLAMA_CONTEXT_LENGTH/);
  expect(recordsIn(box).filter(({ note }) => note?.kind === "verdict")).toEqual([]);
});
