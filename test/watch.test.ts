import { atomFeed, saying } from "@ideasmith/testkit";
import { expect } from "vitest";
import { FEATURES, filesUnder, furnish, proposing, release } from "./discovery-fixture.ts";
import { callsOf, holdAt } from "./fixture.ts";
import { PATIENT, test } from "./swarm-fixture.ts";

const WATCH = ["watch", "--yes", "--sources", "hackernews,github,feeds"];
const once = async (box, ...flags) => await box.run([...WATCH, "--once", "--json", "--monthly-usd", "50", ...flags]);
const reasons = async (box) => (await once(box)).json.runs.map(({ reason }) => reason);

test("watch runs what the schedule asks for, then once for each event, also across restarts", async ({ box }) => {
  furnish(box, `feeds: [{ url: "${box.web.url}/law", type: regulatory, name: Law }]`);
  const releases = (...titles) =>
    box.web.files.set("/github.com/rival/app/releases.atom", atomFeed(titles.map((title) => release(title))));
  box.web.files.set("/law", atomFeed([]));
  releases("v2.0.0");
  expect([await reasons(box), await reasons(box)]).toEqual([["the schedule"], []]);
  releases("v2.0.0", "v2.1.0");
  expect(await reasons(box)).toEqual([]);
  releases("v2.1.0", "v3.0.0");
  box.web.files.set("/law", atomFeed([release("E-invoices are mandatory", "law")]));
  expect([await reasons(box), await reasons(box)]).toEqual([["Rival: v3.0.0", "Law: E-invoices are mandatory"], []]);

  const lastWeek = new Date(Date.now() - 8 * 864e5).toISOString();
  for (const name of ["ledger.jsonl", "watch.json"].map((one) => `.factory/discovery/${one}`))
    box.write(name, box.read(name).replace(/"at": ?"[^"]+"/g, `"at":"${lastWeek}"`));
  box.model.calls.length = 0;
  expect([
    await reasons(box),
    callsOf(box, "search-plan").map(({ prompt }) => prompt.includes("Features for")),
  ]).toEqual([["the schedule"], [true]]);
});

test("watch needs a monthly cap, takes up its killed run, and keeps an event that the month has no room for", async ({
  box,
}) => {
  furnish(box, "schedule: { products: off }");
  expect((await box.run([...WATCH, "--once"])).exit).toBe(2);
  const held = holdAt(box, "ideas");
  const killed = box.start([...WATCH, "--monthly-calls", "30"]);
  await held;
  killed.process.kill("SIGKILL");
  expect((await once(box, "--monthly-calls", "30")).json.runs).toMatchObject([{ exit: 0 }]);
  expect(callsOf(box, "search-plan")).toHaveLength(1);

  box.web.files.set("/github.com/rival/app/releases.atom", atomFeed([release("v3.0.0")]));
  const calls = box.model.calls.length;
  const refused = await once(box, "--monthly-calls", "20");
  expect([refused.exit, refused.json.reason, box.model.calls.length]).toEqual([
    3,
    expect.stringContaining("the month has"),
    calls,
  ]);
  expect(await reasons(box)).toEqual(["Rival: v3.0.0"]);
});

test("the swarm discovers for a command, for a plain publish, and for a message to watch", async ({ box, swarm }) => {
  furnish(box, "schedule: off");
  proposing(box, { title: "CSV export" }, 8);
  await swarm.startAll();
  expect((await box.discover(FEATURES, swarm.remote)).json.reason).toContain("No research is running");
  await swarm.start("research");
  expect((await box.discover(["--mcp-config", "x.json"], swarm.remote)).json).toMatchObject({
    status: "rejected",
    reason: expect.stringContaining("belongs to the research agent"),
  });

  const { json, stderr } = await box.discover(FEATURES, swarm.remote);
  expect(stderr).toMatch(/hackernews \(127.0.0.1/);
  expect(json.ideas).toMatchObject([{ slug: "csv-export", route: "brief", urgent: true }]);
  expect(box.read(json.files[0])).toContain("CSV export");

  await swarm.publish({ id: "d1", kind: "discover", focus: "plumbers", sources: "hackernews", maxUsd: 5 });
  const { result } = await swarm.record("d1", "finished");
  expect([result.ideas[0].kind, box.read(`published/${result.files[0]}`)]).toEqual([
    "product",
    expect.stringContaining("has no workspace"),
  ]);

  const watching = box.start([...WATCH, "--monthly-usd", "50"], swarm.remote);
  await saying(watching.process, "Watching");
  for (const id of ["a", "a"])
    swarm.client.publish("ideasmith.trigger", JSON.stringify({ id, reason: "a rival was bought", mode: "products" }));
  const watched = () => JSON.parse(box.read(".factory/discovery/watch.json"));
  await expect.poll(() => watched().runs.map(({ over }) => over), PATIENT).toEqual([true]);
  expect([watched().pending, Object.values(filesUnder(box)).join()]).toEqual([
    [],
    expect.stringContaining("started by a rival was bought"),
  ]);

  watching.process.kill("SIGINT");
  await watching.done;
  swarm.client.publish("ideasmith.trigger", "while nobody watched");
  await swarm.client.flush();
  const later = async () =>
    (await box.run([...WATCH, "--once", "--json", "--monthly-usd", "50"], swarm.remote)).json.runs;
  expect([await later(), await later()]).toMatchObject([[{ reason: "while nobody watched", exit: 0 }], []]);
});
