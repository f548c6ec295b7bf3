import { oneOf, pointer } from "@ideasmith/prompts";
import { startFakeModel } from "@ideasmith/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { grammarSchemaOf } from "./local/grammar.ts";
import { openModels } from "./models.ts";
import { priceList } from "./prices.ts";
import { withRetries } from "./retry.ts";

const { signal } = new AbortController();
const meter = { beforeRequest: async () => {}, unbilled: async () => {} };
const question = {
  instructions: "Pick.",
  briefing: ["brief"],
  material: ["material"],
  cache: true,
  schema: z.object({ pick: oneOf(["a", "b"]) }),
  resolve: ({ pick }) => pick,
};

let fake: Awaited<ReturnType<typeof startFakeModel>>;
beforeAll(async () => {
  fake = await startFakeModel();
});
afterAll(() => fake.close());

function ask(model, turns, url = fake.url) {
  const waits = [];
  let now = 0;
  const clock = {
    now: () => now,
    sleep: async (ms) => {
      now += ms;
    },
  };
  fake.calls.length = 0;
  fake.script = () => turns.shift() ?? { text: '{"pick":"B"}' };
  const access = { anthropic: { apiKey: "dummy", authToken: null, baseURL: url }, endpoint: { url } };
  const models = openModels(access, { seconds: 60, onWait: (_, ms) => waits.push(ms), clock });
  const attempt = { choice: { model, effort: "high" }, maxTokens: 900, repair: null, holdToLimit: true };
  return models.ask(question, attempt, signal, meter).then((outcome) => ({ ...outcome, waits }));
}

describe.each(["claude-opus-5-5", "served-model"])("%s", (model) => {
  test("429, 500 and 529 are waited out, for at least as long as retry-after says", async () => {
    const outcome = await ask(model, [{ status: 429, retryAfter: 20 }, { status: 500 }, { status: 529 }]);
    expect(outcome).toMatchObject({ status: "ok", output: "b", waits: { 0: 20_000, length: 3 } });
  });

  test.each(["cut", "early"])("a stream that ends by %s is one broken try", async (end) => {
    expect(await ask(model, [{ end }])).toMatchObject({ status: "broken", waits: [] });
    expect(fake.calls).toHaveLength(1);
  });

  test("an overload inside a stream is waited out as its status would be", async () => {
    const { status, waits } = await ask(model, Array(4).fill({ end: "error-event" }));
    expect(status).toBe("ok");
    expect(waits.reduce((sum, ms) => sum + ms)).toBeGreaterThan(3_000);
  });

  test("the day's quota, or a wait of hours, blocks at once and says until when", async () => {
    for (const turn of [
      { retryAfter: 7_200 },
      { message: "Limit on tokens per day (TPD). Please try again in 1h59m30.5s." },
    ]) {
      const outcome = await ask(model, [{ status: 429, ...turn }]);
      expect(outcome).toMatchObject({
        status: "blocked",
        hint: expect.stringContaining("1970-01-01 02:00 UTC"),
        waits: [],
      });
    }
  });

  test.each(["max_tokens", "refusal", "schema_enforcement_failed"])(
    "a reply that stops for %s is invalid, and keeps its usage",
    async (end) => {
      const outcome = await ask(model, [{ end, text: '{"pick":"a"}', outputTokens: 900 }]);
      expect(outcome).toMatchObject({ status: "invalid", usage: { outputTokens: 900 } });
    },
  );

  test.each([400, 401, 402, 403, 404])("%i blocks at once, in the provider's words", async (status) => {
    const outcome = await ask(model, [{ status, message: "their words" }]);
    expect(outcome).toMatchObject({ status: "blocked", problem: expect.stringContaining("their words"), waits: [] });
  });

  test("a server that is not there is tried again for a while, and then blocks", async () => {
    const gone = await startFakeModel();
    gone.close();
    const { status, problem, waits } = await ask(model, [], gone.url);
    expect([status, problem]).toEqual(["blocked", expect.stringContaining("ECONNREFUSED")]);
    expect(waits.length).toBeGreaterThan(2);
  });
});

test("Anthropic gets only the fields it accepts, a cache mark after the briefing, and no effort for Haiku 4.5", async () => {
  await ask("claude-opus-5-5", []);
  const { body } = fake.calls[0];
  expect(Object.keys(body).sort()).toEqual(["max_tokens", "messages", "model", "output_config", "stream", "system"]);
  expect(body.messages[0].content.map((block) => block.cache_control?.type)).toEqual(["ephemeral", undefined]);
  expect(body.output_config).toMatchObject({
    effort: "high",
    format: { schema: { properties: { pick: { enum: ["a", "b"] } } } },
  });
  await ask("claude-haiku-4-5", []);
  expect(fake.calls[0].body.output_config).not.toHaveProperty("effort");
});

test("a 429 holds back the calls that never met it", async () => {
  const sleepers = [];
  let now = 0;
  let made = 0;
  const clock = { now: () => now, sleep: () => new Promise((wake) => sleepers.push(wake)) };
  const limited = { status: "rejected", code: 429, words: "", body: "", headers: new Headers({ "retry-after": "5" }) };
  const call = withRetries(
    { provider: {}, changes: [], complete: async () => (made++ ? { status: "replied" } : limited) },
    { seconds: 60, onWait() {}, clock },
  );

  const first = call({ prompt: { system: "" } }, signal, meter);
  await expect.poll(() => sleepers.length).toBe(1);
  const second = call({ prompt: { system: "" } }, signal, meter);
  expect([made, sleepers.length]).toEqual([1, 2]);
  now = 5000;
  for (const wake of sleepers) wake();
  expect(await Promise.all([first, second])).toEqual([{ status: "replied" }, { status: "replied" }]);
});

test("a pointer that may be 0 says so when a reply is sent back", () => {
  expect(pointer(["a", "b"], 0).safeParse(3).error.message).toContain("from 0 to 2");
});

test("the local engine's grammar gets choices as oneOf, and bounded numbers as enums", () => {
  const { properties } = grammarSchemaOf(z.object({ top: pointer(["a", "b", "c"]), maybe: z.object({}).nullable() }));
  expect(properties.top).toEqual({ enum: [1, 2, 3] });
  expect(Object.keys(properties.maybe)).toEqual(["oneOf"]);
});

test.each([
  ["claude-opus-5-6", 4, 20],
  ["claude-opus-5-5", 4, 20],
  ["claude-opus-5", 5, 25],
  ["claude-sonnet-5-6", 2, 10],
  ["claude-sonnet-5-5", 2, 10],
  ["claude-sonnet-5", 2, 10],
  ["claude-fable-5-1", 10, 50],
  ["claude-haiku-5-5", 0.1, 0.5],
  ["claude-haiku-4-5-20251001", 1, 5],
])("%s has its price", (model, input, output) => {
  expect(priceList()(model)).toMatchObject({ input, output });
});
