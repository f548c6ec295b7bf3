import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { IDEA, startView } from "@ideasmith/testkit";
import { expect } from "vitest";
import { gate, holdAt, recordsIn, test } from "./fixture.ts";

const ORDER = { job: "forge", idea: IDEA, lite: true, maxUsd: 5 };

/** Unlike `fetch`, this sends any Host. With a body it is a POST. */
async function send(url, headers = {}, body = undefined) {
  const method = body === undefined ? "GET" : "POST";
  const sent = request(url, { method, agent: false, headers: { "Content-Type": "application/json", ...headers } });
  const [response] = await once(sent.end(typeof body === "object" ? JSON.stringify(body) : body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("another site cannot start or read a run, and no request spends without a cap or picks an endpoint", async ({
  box,
}) => {
  const { origin } = await startView(box);
  const runs = `${origin}/api/runs`;
  const rebound = { Host: "shop.example:4747", Origin: "http://shop.example:4747" };
  const refused = [
    [403, runs, rebound, ORDER],
    [403, origin, { Host: "127.0.0.1.shop.example" }],
    [403, runs, { Origin: "https://shop.example" }, ORDER],
    [403, runs, { Origin: "http://127.0.0.1:1" }, ORDER],
    [403, runs, { Origin: "null" }, ORDER],
    [403, runs, { "Sec-Fetch-Site": "cross-site" }],
    [415, runs, { "Content-Type": "text/plain" }, ORDER],
    [413, runs, {}, { ...ORDER, idea: "x".repeat(300_000) }],
    [400, runs, {}, { ...ORDER, idea: "x".repeat(20_001) }],
    [400, runs, {}, "{"],
    [400, runs, {}, { ...ORDER, maxUsd: undefined }],
    [400, runs, {}, { ...ORDER, endpoint: box.web.url }],
    [400, `${runs}/..%2F..%2Fx/html`, {}],
  ];
  for (const [status, ...args] of refused) expect([args, (await send(...args)).status]).toEqual([args, status]);
  expect([box.model.calls, JSON.parse((await send(runs)).body).total]).toEqual([[], 0]);

  expect((await send(origin)).headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect((await send(runs, { Origin: origin }, ORDER)).status).toBe(200);
});

test("on any address but 127.0.0.1, every path needs the token that was printed", async ({ box }) => {
  const { url, origin } = await startView(box, ["--host", "0.0.0.0"]);
  const token = new URL(url).searchParams.get("token");
  for (const path of ["/", "/page.js", "/api/runs", "/api/runs/~example/events", "/?token=", `/?token=${token}x`]) {
    expect([path, (await send(origin + path)).status]).toEqual([path, 401]);
  }
  const [cookie] = (await send(url)).headers["set-cookie"];
  expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
  const statusWith = async (headers) => (await send(`${origin}/api/estimate`, headers, ORDER)).status;
  const Cookie = cookie.split(";")[0];
  expect([await statusWith({ Cookie }), await statusWith({ Authorization: `Bearer ${token}` })]).toEqual([200, 200]);
  expect(await statusWith({ Cookie, Origin: "https://shop.example" })).toBe(403);
});

test("a stream that is dropped after every event gives each record once, in order", async ({ box }) => {
  let step = gate();
  box.model.script = () => step.opened;
  const { origin } = await startView(box);
  const { runId } = JSON.parse((await send(`${origin}/api/runs`, {}, ORDER)).body);

  const received = [];
  let drops = 0;
  for (let lastId = "0"; received.at(-1)?.type !== "finished"; drops++) {
    const response = await fetch(`${origin}/api/runs/${runId}/events`, { headers: { "Last-Event-ID": lastId } });
    let heard = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      heard += chunk;
      const [, data, id] = /event: records\ndata: (.*)\nid: (\d+)\n/.exec(heard) ?? [];
      step.open();
      step = gate();
      if (!id) continue;
      received.push(...JSON.parse(data));
      lastId = id;
      break;
    }
  }
  expect([drops > 5, received]).toEqual([true, recordsIn(box)]);
});

test("a port that is taken is named, and stopping the page says how its run goes on", async ({ box }) => {
  box.model.script = () => gate().opened;
  const view = await startView(box);
  const second = await box.run(["view", "--port", new URL(view.url).port]);
  expect([second.exit, second.stderr]).toEqual([1, expect.stringContaining("address already in use")]);

  const { runId } = JSON.parse((await send(`${view.origin}/api/runs`, {}, ORDER)).body);
  view.process.kill("SIGINT");
  expect((await view.done).stderr).toContain(`resume ${runId}`);
});

test("a server whose runs can no longer be driven stops and says why, instead of taking jobs that never start", async ({
  box,
}) => {
  const held = holdAt(box, "critique");
  const view = await startView(box);
  await send(`${view.origin}/api/runs`, {}, ORDER);
  await held;
  appendFileSync(join(box.folder, box.journal), '{"format":1,"type":"nonsense"}\n');
  const { exit, stderr } = await view.done;
  expect([exit === 0, stderr]).toEqual([false, expect.stringContaining("cannot be read")]);
});
