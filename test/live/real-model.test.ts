// Each job on a real model, with no key. It fetches the engine and the model into the user's cache if they
// are missing, and needs `llama-server` on the PATH. IDEASMITH_LOCAL_MODEL chooses another model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { DEFAULT_LOCAL_MODEL, fetchLocal } from "@ideasmith/models";
import { ForgeReport } from "@ideasmith/protocol";
import { ROOT, searchCorpus } from "@ideasmith/testkit";
import envPaths from "env-paths";
import { beforeAll, expect, onTestFinished } from "vitest";
import { NO_KEY, test } from "../fixture.ts";

const local = {
  model: process.env.IDEASMITH_LOCAL_MODEL ?? DEFAULT_LOCAL_MODEL.model,
  cache: process.env.IDEASMITH_CACHE ?? envPaths("ideasmith", { suffix: "" }).cache,
};

let modelFile: string;
beforeAll(async () => {
  modelFile = await fetchLocal(local, console.log, new AbortController().signal);
}, 60 * 60_000);

async function forgeWith(box, flags, env) {
  const started = Date.now();
  // A model this small may call any idea vague, which is not what is being tested.
  const { json, stderr } = await box.forge(["--force", ...flags], { env: { ...NO_KEY, ...env } });
  expect(json.status, stderr).toBe("completed");
  const { models, spend, result, rounds } = ForgeReport.parse(json);
  console.log(`${models.argued}: ${Math.round((Date.now() - started) / 1000)} s`, spend, result.idea);
  expect(result.warnings.join()).toContain("small model");
  for (const { pair, variants, judge } of rounds) {
    for (const id of pair) expect(variants[id]).toContain(judge.quotes[id].top);
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const IN_PROCESS = { IDEASMITH_MODEL: "local", IDEASMITH_LOCAL_MODEL: local.model, IDEASMITH_CACHE: local.cache };

test("a forge in process", ({ box }) => forgeWith(box, [], IN_PROCESS));

/** Runs a job whose only source is a few model-written posts, and prints its first file for a person to read. */
async function researchWith(box, args) {
  box.web.search = searchCorpus;
  const started = Date.now();
  const { json, stderr } = await box.run([...args, "--sources", "hackernews", "--yes", "--json"], {
    env: { ...NO_KEY, ...IN_PROCESS },
  });
  expect(json.status, stderr).toBe("completed");
  console.log(`${Math.round((Date.now() - started) / 1000)} s`, json.spend, box.read(json.files[0]));
  return json;
}

test.for([
  ["features for this repository", ["--product", ROOT]],
  ["new products", ["--focus", "software for self-employed plumbers"]],
])("a discovery of %s", async ([, flags], { box }) => {
  const { findings } = await researchWith(box, ["discover", ...flags]);
  const quotes = findings.flatMap(({ sources }) => sources.map(({ quote }) => quote));
  expect([quotes.length > 0, quotes.filter((quote) => !box.web.served.join().includes(quote))]).toEqual([true, []]);
});

test("a forge through llama-server", async ({ box }) => {
  const port = await freePort();
  const againstLoops = [
    "--dry-multiplier",
    "0.8",
    "--dry-penalty-last-n",
    "256",
    "--dry-sequence-breaker",
    "\n",
    "--predict",
    "1200",
  ];
  const flags = [
    "--model",
    modelFile,
    "--host",
    "127.0.0.1",
    "--port",
    String(port),
    "--ctx-size",
    "8192",
    "--parallel",
    "1",
  ];
  const server = spawn("llama-server", [...flags, ...againstLoops], { stdio: "ignore" });
  onTestFinished(() => void server.kill());
  await once(server, "spawn");
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/health`)).status, { timeout: 120_000, interval: 500 }).toBe(200);
  await forgeWith(box, ["--endpoint", `${url}/v1`], { IDEASMITH_SLOTS: "1" });
});

test("a chain from an idea to its memo", async ({ box }) => {
  const idea = "An app that turns a self-employed plumber's voice notes into finished quotes, for $19 a month";
  const { ideas } = await researchWith(box, ["run", idea, "--lite", "--force"]);
  expect(ForgeReport.parse(ideas[0].forge).gauntlet.weaknesses).toHaveLength(ideas[0].diagnosis.weak_dimensions.length);
});
