import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { IDEA, kill, startView } from "@ideasmith/testkit";
import { expect } from "vitest";
import { shelve } from "./diagnosis-fixture.ts";
import { EXPORT, FEATURES, furnish, proposing, TOKEN } from "./discovery-fixture.ts";
import { callsOf, gate, holdAt, NO_KEY } from "./fixture.ts";
import { expectAccessible, press, see, test } from "./page-fixture.ts";

const MARKUP = `<img src=x onerror="alert(1)"><script>alert(2)</script></style><a href="javascript:alert(3)">x</a>`;

async function estimateLiteForge(page, origin, idea = IDEA) {
  await page.goto(`${origin}/new`);
  await page.getByLabel("Your idea").fill(idea);
  await page.getByLabel("Lite").check();
  await press(page, "See the estimate");
  await see(page, "A forge of 4 contenders");
}

test("a forge is started, watched, reloaded midway, read by keyboard, and saved as a file that opens offline", async ({
  box,
  page,
}) => {
  const lastCritic = gate();
  box.model.script = ({ kind, usual }) => {
    if (kind === "intake") return { reply: { name: "<img src=x onerror=alert(1)>" } };
    if (kind === "variant" || kind === "opening") return { reply: { text: `${usual.text} ${MARKUP}` } };
    return kind === "critique" ? lastCritic.opened : undefined;
  };
  const view = await startView(box);
  await page.goto(view.url);
  await see(page, "No runs here yet");
  await expectAccessible(page);
  await estimateLiteForge(page, view.origin, `${IDEA} ${MARKUP}`);
  await expectAccessible(page);
  expect(box.model.calls).toEqual([]);

  await press(page, "Go ahead");
  await see(page, "The gauntlet");
  await page.reload();
  await see(page, "The gauntlet");
  expect(await page.locator(".fixture .won").count()).toBe(3);
  await expectAccessible(page);
  lastCritic.open();
  await see(page, "What to do now");
  await see(page, `${box.model.calls.length} calls`);
  await expectAccessible(page);

  const { json: report } = await box.run(["show", "--json"]);
  const { judge, pair } = report.rounds[2];
  async function readTheFinal() {
    await page.getByRole("button", { name: "Match 3" }).press("Enter");
    const sheet = page.getByRole("dialog", { name: "Match 3" });
    await see(sheet, judge.objection);
    expect(await sheet.locator("blockquote mark.top").allInnerTexts()).toEqual(pair.map((id) => judge.quotes[id].top));
    await see(sheet, MARKUP);
    expect(await page.locator("main :is(img, script, [href^=javascript])").count()).toBe(0);
  }
  await readTheFinal();
  await expectAccessible(page);
  await page.waitForURL(/#match-3$/);
  await page.reload();
  await page.getByRole("dialog", { name: "Match 3" }).waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "hidden" });

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as one file").click()]);
  await download.saveAs(join(box.folder, "shared.html"));
  expect((await box.run(["show", "--html"])).stdout).toBe(box.read("shared.html"));
  await page.goto(view.url);
  await see(page, `${report.spend.calls} calls`);
  await expectAccessible(page);

  await kill(view.process);
  await page.goto(pathToFileURL(join(box.folder, "shared.html")).href);
  await see(page, report.result.idea);
  await readTheFinal();
  await page.keyboard.press("Tab");
  expect(await page.locator(".sheet :focus").innerText()).toBe("Close");
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").innerText()).toContain("Match 3");
  await page.emulateMedia({ media: "print" });
  await see(page, report.rounds[0].exchanges[0].text);
  await see(page, report.gauntlet.criticisms[0].grounds);
});

test("the founder is asked once, the assessment comes first, and the numbers answer at once and can be kept", async ({
  box,
  page,
}) => {
  const writer = gate();
  box.model.script = ({ kind }) => (kind === "quick-version" ? writer.opened : undefined);
  const { origin } = await startView(box);
  await page.goto(`${origin}/new`);
  await page.getByLabel("Your idea").fill(IDEA);
  await page.getByLabel("Skills and contacts").fill("A caretaker.");
  await page.getByLabel("Quick").check();
  await press(page, "See the estimate");
  await press(page, "Go ahead");
  await see(page, "What could kill it");
  writer.open();

  const sums = page.locator(".numbers");
  const field = (input, end) => sums.getByRole("group", { name: input }).getByLabel(end);
  await see(sums, "it takes 158");
  await sums.getByText("Try your own figures").click();
  await field("Cost of winning", "Likely").fill("660");
  await field("Cost of winning", "High").fill("9000");
  for (const text of ["it takes 231", "out of date"]) await see(sums, text);
  expect(await sums.locator(".deciding").innerText()).toContain("Cost of winning a customer");
  await field("Price", "Low").fill("70");
  await see(sums, "Price of a sale has its low value above its high one");
  await expectAccessible(page);
  await field("Price", "Low").fill("45");
  await press(sums, "Keep these figures");
  await see(sums, "Saved");
  await page.reload();
  await see(sums, "it takes 231");
  expect((await box.run(["numbers", "tool-shed", "--json"])).json.customersNeeded).toBe(231);

  await page.goto(`${origin}/new`);
  await see(page, "Describe another founder");
  expect([box.read("memory/user_profile.md"), box.model.calls.length]).toEqual(["A caretaker.\n", 5]);
});

test("questions are answered, a cap is raised, a failure is tried again, and a run is cancelled", async ({
  box,
  page,
}) => {
  box.model.script = ({ kind, prompt }) =>
    kind === "intake" && !prompt.includes("Tenants")
      ? { reply: { status: "vague", questions: ["For whom is it?"] } }
      : undefined;
  await estimateLiteForge(page, (await startView(box)).origin);
  await page.getByLabel("Calls", { exact: true }).fill("8");
  await page.getByLabel("Constraints").fill("No app");
  await press(page, "See the estimate");
  await see(page, "The cap is below the estimate");
  await press(page, "Go ahead");
  await page.getByLabel("For whom is it?").fill("Tenants");
  await expectAccessible(page);
  await press(page, "Answer");

  await page.getByRole("button", { name: "Raise the cap" }).waitFor();
  expect(box.model.calls.length).toBeLessThanOrEqual(8);
  box.model.script = () => ({ status: 401, message: "invalid x-api-key" });
  await press(page, "Raise the cap");
  await see(page, "stopped by an error");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await expectAccessible(page);

  const held = holdAt(box, "critique");
  await press(page, "Try again");
  await held;
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Cancel the run");
  await see(page, /^cancelled$/);
  expect((await box.run(["show", "--json"])).json.status).toBe("cancelled");
});

test("the page follows a run that another process drives, outlives its own server, and resumes the run", async ({
  box,
  page,
}) => {
  const held = holdAt(box, "critique");
  const forging = box.start(["forge", IDEA, "--lite", "--yes"]);
  await held;
  const view = await startView(box);
  await page.goto(view.url);
  await page.getByRole("link", { name: "Tool shed" }).click();
  await see(page, "The gauntlet");

  await kill(view.process);
  await see(page, "Trying again");
  await kill(forging.process);
  await startView(box, ["--port", new URL(view.url).port]);
  await press(page, "Resume");
  await see(page, "What to do now");
  expect([callsOf(box, "variant").length, callsOf(box, "critique").length]).toEqual([4, 2]);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("in the swarm, behind a token, a missing role is named and the forge ends once it is there", async ({
  box,
  swarm,
  page,
}) => {
  const { judge } = await swarm.startAll();
  const env = { ...swarm.remote.env, IDEASMITH_VIEW_TOKEN: "a-long-token" };
  const view = await startView(box, [], { env });
  await page.goto(view.url);
  expect(page.url()).toBe(`${view.origin}/`);
  await estimateLiteForge(page, view.origin);
  const held = holdAt(box, "critique");
  await press(page, "Go ahead");
  await held;
  await kill(judge.process);
  await see(page, "No judge agent is running");
  await swarm.start("judge");
  await see(page, "What to do now");
});

test("a discovery is plotted with its quotes and links, and an idea is approved", async ({ box, page }) => {
  furnish(box);
  proposing(box, EXPORT, 9);
  const { json } = await box.discover(FEATURES, TOKEN);
  const [{ slug }] = json.ideas;
  await page.goto((await startView(box, [json.runId])).url);
  await page.locator(".plot .dot").click();
  const sheet = page.getByRole("dialog", { name: EXPORT.title });
  const cited = json.findings.find(({ id }) => id === json.ideas[0].findings[0]).sources[0];
  await see(sheet, cited.quote);
  expect(await sheet.getByRole("link").first().getAttribute("href")).toBe(cited.url);
  await expectAccessible(page);
  await press(sheet, "Close");

  await page.getByLabel("A note on your decision").fill("For the spring");
  await press(page, "Approve");
  await see(page, "Written to");
  expect((await box.run(["ideas", "show", slug, "--json"])).stdout).toMatch(/"approved".*For the spring/s);
  await page.reload();
  await page.getByRole("button", { name: "Approve", pressed: true }).waitFor();
  await see(page, "For the spring");
  await expectAccessible(page);
});

test("a diagnosis says fatal first, over its six bars, and a chain shows its memo and every stage", async ({
  box,
  page,
}) => {
  shelve(box, [70, 70, 20, 70, 60, 70]);
  const { json } = await box.run([
    "diagnose",
    "shed",
    "--cause",
    "monetization=structural",
    "--sources",
    "hackernews",
    "--yes",
    "--json",
  ]);
  const view = await startView(box, [json.runId]);
  await page.goto(view.url);
  expect(await page.locator(".verdict").innerText()).toMatch(/^FATAL/);
  expect(await page.locator(".gauges b").allInnerTexts()).toEqual(["70", "70", "20", "70", "60", "70"]);
  await expectAccessible(page);

  await page.goto(`${view.origin}/new`);
  await page.getByLabel("Your idea").fill(IDEA);
  await page.getByLabel("Chain").check();
  await page.getByLabel("Lite").check();
  await press(page, "See the estimate");
  await press(page, "Go ahead");
  for (const text of ["What to do now", "Diagnosis of", "The bracket"]) await see(page, text);
});

test("an evaluation shows its table, its intervals and each text", async ({ box, page }) => {
  const { json } = await box.run([
    "eval",
    "--planted",
    "2",
    "--arms",
    "seed,revised,best",
    "--controls",
    "1",
    "--lite",
    "--yes",
    "--json",
  ]);
  await page.goto((await startView(box, [json.runId])).url);
  await see(page, "not shown");
  expect(await page.locator(".point").count()).toBe(2);
  await expectAccessible(page);
  await press(page, "Idea 2");
  await see(page, json.trials[1].products[1].text);
});

test("the example opens with no key, and a run that is not there says so", async ({ box, page }) => {
  const { url, origin } = await startView(box, [], { env: NO_KEY });
  await page.goto(url);
  await page.getByText("See an example").click();
  await see(page, "This is an example");
  await page.goto(`${origin}/runs/nothing`);
  await see(page, 'There is no run "nothing".');
});
