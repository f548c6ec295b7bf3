// The habits of real servers, each from its docs or its users' reports.
import { startFakeModel } from "@ideasmith/testkit";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { openModels } from "./models.ts";

const REPLY = '{"pick":"a"}';
const USAGE = { prompt_tokens: 20, completion_tokens: 5 };

/** `ask` asks the same server again and again, as a run does. */
async function serverThat(habit, { model = "served", path = "", apiKey } = {}) {
  const fake = await startFakeModel((call) => habit(call.body, call) ?? { text: REPLY });
  onTestFinished(fake.close);
  const [waits, metered] = [[], []];
  let now = 0;
  const clock = {
    now: () => now,
    async sleep(ms) {
      waits.push(ms);
      now += ms;
    },
  };
  const access = {
    anthropic: { apiKey: "dummy", authToken: null, baseURL: fake.url },
    endpoint: { url: fake.url + path, apiKey },
  };
  const models = openModels(access, { seconds: 60, onWait() {}, clock });
  const meter = {
    beforeRequest: async () => void metered.push("sent"),
    unbilled: async () => void metered.push("unbilled"),
  };
  const ask = (material = "material", repair = null) =>
    models.ask(
      {
        instructions: "Pick.",
        briefing: [],
        material: [material],
        schema: z.object({ pick: z.string() }),
        resolve: ({ pick }) => pick,
      },
      { choice: { model, effort: "high" }, maxTokens: 12_000, repair, holdToLimit: true },
      new AbortController().signal,
      meter,
    );
  return { ask, calls: fake.calls, waits, metered };
}

const refusing = (message, status = 400) => ({ status, body: { error: { message } } });
const streaming = (...deltas) => ({
  status: 200,
  body: {
    events: [
      ...deltas.map((delta) => ({ choices: [{ delta }] })),
      { choices: [{ finish_reason: "stop" }], usage: USAGE },
    ],
  },
});
const whole = {
  status: 200,
  body: { choices: [{ message: { content: REPLY }, finish_reason: "stop" }], usage: USAGE },
};

test.for([
  {
    server: "refuses json_schema",
    habit: ({ response_format }) =>
      response_format.type === "json_schema" ? refusing("This response_format type is unavailable now") : undefined,
    sent: {
      response_format: { type: "json_object" },
      messages: [{ content: expect.stringContaining('"required":["pick"]') }, {}],
    },
  },
  {
    server: "refuses a keyword of the schema",
    habit: ({ response_format }) =>
      response_format.type === "json_schema"
        ? refusing(
            "Invalid schema for response_format 'reply': In context=('properties', 'pick'), 'maxLength' is not permitted.",
          )
        : undefined,
    sent: { response_format: { type: "json_object" }, max_tokens: 12_000 },
  },
  {
    server: "refuses any response_format",
    habit: ({ response_format }) => response_format && refusing("response_format is not supported"),
    refusals: 2,
    sent: { messages: [{ content: expect.stringContaining("JSON Schema") }, {}] },
  },
  {
    server: "wants max_completion_tokens",
    habit: ({ max_tokens }) =>
      max_tokens &&
      refusing(
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      ),
    sent: { max_completion_tokens: 12_000 },
  },
  {
    server: "does not stream with a schema",
    habit: ({ stream }) =>
      stream ? refusing("`response_format` of type json_schema does not support streaming") : whole,
    sent: { response_format: { type: "json_schema" } },
  },
  {
    server: "answers 422 for stream_options",
    habit: ({ stream_options }) =>
      stream_options && {
        status: 422,
        body: { detail: [{ loc: ["body", "stream_options"], msg: "Extra inputs are not permitted" }] },
      },
    sent: { stream: true },
  },
  {
    server: "has no system role",
    habit: ({ messages }) => (messages[0].role === "system" ? refusing("System role not supported") : undefined),
    sent: { messages: [{ role: "user", content: expect.stringMatching(/^Pick/) }] },
  },
  {
    server: "limits the reply",
    habit: ({ max_tokens }) =>
      max_tokens > 8192 ? refusing("Invalid max_tokens value, the valid range of max_tokens is [1, 8192]") : undefined,
    sent: { max_tokens: 8192 },
  },
  {
    server: "refuses a schema as too large",
    model: "claude-opus-5-6",
    habit: ({ output_config }) => output_config.format && refusing("The compiled grammar is too large"),
    sent: { system: expect.stringContaining("JSON Schema"), output_config: { effort: "high" } },
  },
  {
    server: "lacks a level of effort",
    model: "claude-sonnet-5",
    habit: ({ output_config }) => output_config.effort && refusing("This model does not support effort level 'high'"),
    sent: { output_config: { format: {} } },
  },
])(
  "a server that $server is asked another way, and never again the first",
  async ({ habit, model, refusals = 1, sent }) => {
    const { ask, calls, metered } = await serverThat(habit, { model });
    expect([await ask(), await ask()]).toMatchObject([{ output: "a" }, { output: "a" }]);
    expect(calls.map(({ refused }) => refused)).toEqual([...Array(refusals).fill(true), false, false]);
    expect(calls.at(-1).body).toMatchObject(sent);
    expect(metered).toEqual([...Array(refusals).fill(["sent", "unbilled"]).flat(), "sent", "sent"]);
  },
);

test.for([
  [400, "This model's maximum context length is 8192 tokens. However, you requested more.", 1],
  [
    400,
    "'max_tokens' or 'max_completion_tokens' is too large: 12000. This model's maximum context length is 8192 tokens",
    1,
  ],
  [413, "Request too large for model `m` on tokens per minute (TPM): Limit 8192, Requested 12020", 1],
  [413, "Payload Too Large", 1],
])(
  "a %i for prompt and reply together gets a limit that fits longer prompts too: %s",
  async ([status, message, refusals]) => {
    const { ask, calls } = await serverThat(({ max_tokens }, { prompt }) =>
      max_tokens + prompt.length / 4 > 8192 ? refusing(message, status) : undefined,
    );
    expect([await ask(), await ask("word ".repeat(3_000))]).toMatchObject([{ output: "a" }, { output: "a" }]);
    expect(calls.filter(({ refused }) => refused)).toHaveLength(refusals);
    expect(await ask("word ".repeat(9_000))).toMatchObject({
      status: "blocked",
      problem: expect.stringContaining(message),
      hint: expect.stringContaining("--max-model-len"),
    });
  },
);

test("a server's own count of a prompt lets later ones use all of a small context", async () => {
  const { ask, calls } = await serverThat(({ max_tokens }, { prompt }) => {
    const words = `This model's maximum context length is 4096 tokens (${Math.ceil(prompt.length / 4)} in the messages).`;
    return max_tokens + prompt.length / 4 > 4096 ? refusing(words) : undefined;
  });
  expect([await ask("word ".repeat(500)), await ask("word ".repeat(2_700))]).toMatchObject([
    { output: "a" },
    { output: "a" },
  ]);
  expect(calls).toHaveLength(3);
});

test.for([
  ["in a fence", { text: `Here it is:\n\`\`\`json\n${REPLY}\n\`\`\`\nUse {it} well.` }],
  ["after thinking", { text: `<think>Perhaps {"pick":"b"}?</think>\n${REPLY}` }],
  ["after thinking that has no opening tag", { text: `Perhaps {"pick":"b"}?</think>${REPLY}` }],
  [
    "in parts",
    streaming({ content: [{ type: "thinking", text: '{"pick":"b"}' }] }, { content: [{ type: "text", text: REPLY }] }),
  ],
  ["in reasoning_content", streaming({ content: null, reasoning_content: REPLY })],
  ["beside reasoning_content", streaming({ reasoning_content: '{"pick":"b"}' }, { content: REPLY })],
  ["whole, though a stream was asked for", whole],
])("a reply %s is read", async ([, turn]) => {
  expect(await (await serverThat(() => turn)).ask()).toMatchObject({ status: "ok", output: "a" });
});

test("a draft in unfinished thinking is no reply, and a tag inside a reply is its text", async () => {
  expect((await (await serverThat(() => ({ text: `<think>${REPLY}` }))).ask()).status).toBe("invalid");
  expect((await (await serverThat(() => ({ text: '{"pick":"</think>"}' }))).ask()).output).toBe("</think>");
});

test("a refusal in delta.refusal is told in its words", async () => {
  const { ask } = await serverThat(() => streaming({ refusal: "I cannot help." }));
  expect(await ask()).toMatchObject({ status: "invalid", problem: expect.stringContaining("I cannot help.") });
});

test.for([
  ["flat", { object: "error", message: "their words", code: 400 }],
  ["in a list", [{ error: { code: 400, message: "their words" } }]],
  ["as a string", { error: "their words" }],
  ["as a detail", { detail: "their words" }],
])("an error that is sent %s keeps its words", async ([, body]) => {
  for (const model of ["served", "claude-opus-5-6"]) {
    const { ask } = await serverThat(() => ({ status: 400, body }), { model });
    expect((await ask()).problem).toMatch(/\(400\): their words$/);
  }
});

test("an error inside a stream stands for its status, and after some output it is a call that holds back the next", async () => {
  const failing = (code, ...before) => ({
    status: 200,
    body: { events: [...before, { error: { code, message: "their words" } }] },
  });
  const turns = [failing(429), failing(402), failing(502, { choices: [{ delta: { content: "{" } }] })];
  const { ask, metered, waits } = await serverThat(() => turns.shift());
  expect(await ask()).toMatchObject({ status: "blocked", hint: expect.stringContaining("Add credit") });
  expect([(await ask()).status, (await ask()).status]).toEqual(["broken", "ok"]);
  expect(metered).toEqual(["sent", "unbilled", "sent", "unbilled", "sent", "sent"]);
  expect(waits).toContain(3_000);
});

test("thinking that shows only in the total is counted, and no usage is never taken for none spent", async () => {
  const reporting = (usage) => ({ status: 200, body: { ...whole.body, usage } });
  expect((await (await serverThat(() => reporting({ ...USAGE, total_tokens: 1_020 }))).ask()).usage.outputTokens).toBe(
    1_000,
  );
  for (const usage of [undefined, { prompt_tokens: 0, completion_tokens: 0 }]) {
    expect(await (await serverThat(() => reporting(usage))).ask()).toMatchObject({ status: "ok", usage: null });
  }
});

test("a prompt that the server cut stops the run and names the setting, and its reply is paid for", async () => {
  const { ask } = await serverThat((_, { prompt }) => ({
    text: REPLY,
    inputTokens: Math.min(4_096, Math.ceil(prompt.length / 4)),
  }));
  const stopped = {
    status: "blocked",
    hint: expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
    usage: { inputTokens: 4_096 },
  };
  expect((await ask("word ".repeat(3_000))).status).toBe("ok");
  expect((await ask("中文的句子，".repeat(1_000))).status).toBe("ok");
  expect(await ask("word ".repeat(8_000))).toMatchObject(stopped);
  expect(await ask("中文的句子，".repeat(4_000))).toMatchObject(stopped);

  // A cut of a few words could be chance, so it takes a second try to be sure.
  const slight = await ask("word ".repeat(3_400));
  expect(slight.status).toBe("invalid");
  expect(await ask("word ".repeat(3_400), slight)).toMatchObject(stopped);
});

test("an Azure address keeps its query, and gets the key in its own header", async () => {
  const path = "/openai/deployments/gpt/chat/completions?api-version=2026-10-01";
  const { ask, calls } = await serverThat(() => undefined, { path, apiKey: "azure-key" });
  expect((await ask()).output).toBe("a");
  expect(calls[0]).toMatchObject({ path, headers: { "api-key": "azure-key" } });
});
