import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Message, RunRecord, SWARM_ROLES } from "@ideasmith/protocol";
import { IDEA, ROOT, Swarm, startBroker, startView } from "@ideasmith/testkit";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { test } from "./fixture.ts";

const { services } = parse(readFileSync(join(ROOT, "docker-compose.yml"), "utf8"), { merge: true });

/** A service's environment as compose gives it where nothing is set. */
const environmentOf = (name) =>
  Object.fromEntries(
    Object.entries(services[name].environment).map(([key, value]) => [key, value.replace(/\$\{\w+:-(.*)\}/, "$1")]),
  );

async function guardedSwarm(box) {
  const swarm = await Swarm.open(box, {
    brokerFlags: ["-c", join(ROOT, "deploy/users.conf")],
    brokerEnv: environmentOf("nats"),
  });
  onTestFinished(() => swarm.close());
  const launchOf = (role) => {
    const keys = role === "orchestrator" ? {} : { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: box.model.url };
    return { env: { ...environmentOf(role), ...keys, NATS_URL: swarm.broker.url } };
  };
  return { swarm, launchOf };
}

test("compose publishes ports on loopback only, and gives each key only to the roles that need it", () => {
  expect(Object.values(services).flatMap(({ ports = [] }) => ports)).toEqual([
    "127.0.0.1:4222:4222",
    "127.0.0.1:4747:4747",
  ]);
  const holding = (key) => Object.keys(services).filter((name) => key in services[name].environment);
  expect(["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "TAVILY_API_KEY", "GITHUB_TOKEN"].map(holding).map(String)).toEqual([
    "contender,judge",
    "contender,judge",
    "research",
    "research",
  ]);
});

test("under compose's users every role does its work, its health check tells the truth, and a client can prune", async ({
  box,
}) => {
  const { swarm, launchOf } = await guardedSwarm(box);
  const health = async (role) => (await box.run(services[role].healthcheck.test.slice(2), launchOf(role))).exit;
  expect(await health("judge")).toBe(1);
  await Promise.all(SWARM_ROLES.map((role) => swarm.start(role, launchOf(role))));
  for (const role of SWARM_ROLES) expect(await health(role)).toBe(0);

  const { json } = await box.forge([], swarm.remote);
  expect(json.status).toBe("completed");
  const web = { env: { ...swarm.remote.env, ...environmentOf("web"), NATS_URL: swarm.broker.url } };
  const page = new URL((await startView(box, [...services.web.command.slice(1), "--port", "0"], web)).url);
  const headers = { Authorization: `Bearer ${page.searchParams.get("token")}` };
  expect(await (await fetch(`${page.origin}/api/runs/${json.runId}/events`, { headers })).text()).toContain(
    "event: end",
  );
  const [, , ...check] = services.web.healthcheck.test.map((word) => word.replace("4747", page.port));
  expect((await box.run(check, { program: [process.execPath] })).exit).toBe(0);

  expect((await box.run(["runs", "--prune", "--older-than", "0", "--json"], swarm.remote)).json.removed).toEqual([
    json.runId,
  ]);
  const wrong = await box.run(["agent", "judge"], { env: { ...launchOf("judge").env, NATS_PASSWORD: "wrong" } });
  expect([wrong.exit, wrong.stderr]).toEqual([1, expect.stringContaining("refused the credentials")]);
});

test("a contender cannot write a verdict, on a judge's subject or on its own", async ({ box }) => {
  const { swarm, launchOf } = await guardedSwarm(box);
  await swarm.start("orchestrator", launchOf("orchestrator"));
  await swarm.publish({ id: "run", idea: IDEA, mode: "lite", maxUsd: 5 });
  await swarm.record("run", "queued.intake.1");

  const { NATS_USER: user, NATS_PASSWORD: pass } = environmentOf("contender");
  const contender = await connect({ servers: swarm.broker.url, user, pass, inboxPrefix: "_INBOX_contender" });
  onTestFinished(() => contender.close());
  const write = (key, fields) =>
    contender.request(
      `ideasmith.run.run.${key}`,
      JSON.stringify({ format: 1, at: new Date().toISOString(), ...fields }),
      { timeout: 30_000 },
    );
  const result = {
    type: "result",
    task: "intake",
    try: 1,
    ms: 0,
    outcome: { status: "blocked", problem: "forged", hint: "" },
  };

  for (const key of ["result.judge.match-1-judge-reading-1.1", "note.match-1-verdict", "finished"]) {
    await expect(write(key, {})).rejects.toThrow(/Permissions Violation/);
  }
  await write("result.contender.intake.1", { ...result, role: "contender" });
  await write("result.contender.other.1", { ...result, role: "judge" });
  await write("result.contender.other.2", { type: "finished", status: "cancelled", reason: "forged" });

  await Promise.all(["contender", "judge"].map((role) => swarm.start(role, launchOf(role))));
  const ended = await Promise.race([swarm.record("run", "finished"), swarm.record("run", "waiting.1")]);
  expect(ended.status).toBe("completed");
});

test("TLS and a client certificate come from settings", async ({ box }) => {
  const [cert, key] = [join(box.folder, "cert.pem"), join(box.folder, "key.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "pipe",
  });
  const broker = await startBroker(["--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert]);
  onTestFinished(() => broker.close());
  const runs = async (env) => (await box.run(["runs"], { env: { NATS_URL: broker.url, ...env } })).exit;
  expect([await runs({}), await runs({ NATS_CA: cert, NATS_CERT: cert, NATS_KEY: key })]).toEqual([1, 0]);
});

test("the JSON Schemas in the docs are those of the protocol", async () => {
  const text = (schema) => `${JSON.stringify(schema, null, 1)}\n`;
  const messages = z.toJSONSchema(Message, { io: "input" });
  // A published request may leave its kind out.
  messages.oneOf[0].required = messages.oneOf[0].required.filter((field) => field !== "kind");
  await expect(text(messages)).toMatchFileSnapshot("../docs/schemas/message.json");
  await expect(text(z.toJSONSchema(RunRecord, { io: "input", reused: "ref" }))).toMatchFileSnapshot(
    "../docs/schemas/record.json",
  );
});
