import { execFileSync } from "node:child_process";
import { dataIn } from "@ideasmith/testkit";
import { expect } from "vitest";
import { CONFIG, EXPORT, FEATURES, filesUnder, furnish, issuesOpened, proposing, TOKEN } from "./discovery-fixture.ts";
import { callsOf } from "./fixture.ts";
import { test } from "./swarm-fixture.ts";

/** Every planted detail holds one of these, and nothing else does. */
// The names are longer than the fake model's random words, so that none of those holds one.
const MARKED = /PLANTED|5550199|555-0199|Quuxbury|Blorpson|Фробов/i;

const KEY = `ghp_PLANTED${"a".repeat(29)}`;
const DETAILS = `${KEY} postgres://me:PLANTED!pw@db.internal/app planted@firm.example +1 415 555-0199 at 12 Planted Street`;
const planted = (place) => `The ${place} says ${DETAILS} and no more`;

const git = (box, ...args) =>
  execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@a.example", ...args], {
    cwd: box.folder,
    encoding: "utf8",
  });

/** The model repeats its whole prompt where it can, so that whatever reached it would travel on. */
const echoing = ({ kind, prompt }) =>
  kind === "search-plan"
    ? {
        reply: {
          topics: Object.fromEntries(
            [1, 2, 3, 4, 5].map((n) => [
              n,
              [{ question: dataIn(prompt, "the subject"), keywords: dataIn(prompt, "the subject") }],
            ]),
          ),
        },
      }
    : undefined;

function expectNoLeak(box, places, outputs, ownFiles) {
  const written = Object.entries(filesUnder(box, ".")).filter(
    ([name]) => !name.startsWith(".git/") && !(name in ownFiles),
  );
  const prompts = box.model.calls.map(({ prompt }) => prompt);
  const queries = box.web.requests.map(({ query, body }) => `${[...query.values()]} ${JSON.stringify(body)}`);
  for (const text of [...prompts, ...queries, ...written.map(([, content]) => content), ...outputs]) {
    expect(text.split("\n").find((line) => MARKED.test(line))).toBeUndefined();
  }
  expect(places.filter((place) => !prompts.some((prompt) => prompt.includes(`The ${place} says`)))).toEqual([]);
}

test("what is planted in every kind of input reaches no prompt, query, journal, log, report or shared file", async ({
  box,
}) => {
  furnish(box, `themes: ["${planted("config")}"]\nanalytics: { enabled: true, export_directory: usage }`);
  const month = new Date().toISOString().slice(0, 7);
  const scores = { value: 0.6, feasibility: 0.6, alignment: 0.6, novelty: 0.6, timeCriticality: 0.6, effort: 0.6 };
  const files = {
    "README.md": planted("readme"),
    "docs/notes.md": planted("doc"),
    "TODO.md": `- ${planted("backlog")}`,
    "package.json": JSON.stringify({ description: planted("manifest") }),
    "exports/survey.csv": `customer,question,comment\nZelda Quuxbury,${planted("question")} Quuxbury,"${planted("ticket")}, says zelda quuxbury to Blorpson"\nyann blorpson,,BLORPSON again\nКсения Фробова,,Я Фробова`,
    "exports/chat.json": JSON.stringify([{ user: { name: "Zelda Quuxbury" }, text: `${planted("chat")} Quuxbury` }]),
    "usage/users.csv": "name,email,logins\nZelda Quuxbury,planted@firm.example,3",
    "old.json": JSON.stringify([{ title: "An old idea", product: "Billy", solution: planted("import"), scores }]),
    "idea.md": planted("idea file"),
    "ideas.txt": planted("list"),
    "memory/user_profile.md": planted("profile"),
    "memory/ideas/shed/idea.md": `---\nsource_niche: sheds\n---\n${planted("folder")}`,
    "memory/ideas/shed/scores.json": JSON.stringify({
      dimension_scores: { demand: 30, pricing: 1, retention: 70, founder_market_fit: 30 },
      dimension_rationale: { retention: planted("rationale") },
    }),
    "memory/ideas/shed/desire_scores.json": JSON.stringify({
      note: planted("dimension file"),
      phone: 4155550199,
      password: "PLANTED1",
    }),
    [`memory/market_insights/sheds-reddit-${month}.md`]: planted("insight"),
  };
  for (const [name, text] of Object.entries(files)) box.write(name, text);
  box.write("ideasmith.yaml", `${box.read("ideasmith.yaml")}\nforge: { constraints: ["${planted("setting")}"] }`);
  git(box, "init", "-q");
  git(box, "commit", "-q", "--allow-empty", "-m", "Start");
  git(box, "add", "README.md");
  git(box, "commit", "-q", "-m", planted("commit"));
  box.web.issues.push({
    html_url: "https://github.com/me/billy/issues/1",
    title: "Slow",
    body: planted("issue"),
    user: { login: "someone" },
  });
  const ownFiles = filesUnder(box, ".");
  box.model.script = (call) =>
    call.kind === "intake" && call.prompt.includes("Vague") && !call.prompt.includes("The answer")
      ? { reply: { status: "vague", questions: ["For whom?"] } }
      : echoing(call);

  const outputs = [];
  const run = async (...args) => {
    const { exit, stdout, stderr } = await box.run([...args], {
      env: { IDEASMITH_LOG: "debug" },
      input: planted("pipe"),
    });
    outputs.push(stdout, stderr);
    return exit;
  };
  const exits = [
    await run("ideas", "import", "old.json"),
    await run("discover", ...FEATURES, "--focus", planted("focus"), "--yes"),
    await run("show", "--html"),
    await run("diagnose", "shed", "--sources", "hackernews", "--yes"),
    await run("show", "--html"),
    await run("forge", "--each", "ideas.txt", "--max-calls", "1", "--yes"),
    await run("forge", "--file", "idea.md", "--max-calls", "1", "--yes"),
    await run("forge", "-", "--max-calls", "1", "--yes"),
    await run(
      "forge",
      `Vague. ${planted("idea")}`,
      "--lite",
      "--constraint",
      planted("constraint"),
      "--note",
      planted("note"),
      "--yes",
    ),
    await run("resume", "--answer", planted("answer"), "--yes"),
    await run("show", "--html"),
  ];
  expect(exits).toEqual([0, 0, 0, 0, 0, 3, 3, 3, 3, 0, 0]);
  const places = [
    ..."readme doc backlog manifest question ticket chat import list profile folder rationale insight".split(" "),
    ..."config setting commit issue focus pipe idea constraint note answer".split(" "),
    ...["idea file", "dimension file"],
  ];
  expectNoLeak(box, places, outputs, ownFiles);
  expect(outputs.join()).toMatch(
    /Taken out of your text: \d+ keys or passwords, \d+ e-mail addresses, \d+ street addresses and \d+ phone/,
  );

  git(box, "add", "-A");
  expect(git(box, "ls-files")).not.toContain(".ideasmith");
});

test("a message published to the swarm passes the same gate", async ({ box, swarm }) => {
  const agents = Object.values(await swarm.startAll());
  await swarm.publish({
    id: "a",
    idea: planted("message"),
    constraint: planted("constraint"),
    mode: "lite",
    maxUsd: 5,
  });
  await swarm.record("a", "finished");
  const journal = JSON.stringify(await swarm.everything());
  for (const { process } of agents) process.kill("SIGKILL");
  const logs = (await Promise.all(agents.map(({ done }) => done))).map(({ stdout }) => stdout);
  expectNoLeak(box, ["message", "constraint"], [journal, ...logs], {});
});

test("notes in docs/ and plans reach the writers and no search, and the go-ahead lists every file", async ({ box }) => {
  furnish(box);
  box.write("docs/interviews.md", "A plumber told us: I hate retyping.");
  box.write("TODO.md", "- Gift cards");
  const { stderr } = await box.discover();
  const files = [
    CONFIG,
    ".factory/product-registry.yaml",
    "README.md",
    "TODO.md",
    "docs/interviews.md",
    "exports/survey.csv",
  ];
  expect(stderr).toContain(`A model gets text from: ${files.join(", ")}\n`);
  box.write(".factory/specs/prd.md", '# Billy\n> "I hate retyping", says a plumber.');
  box.write("README.md", "");
  await box.discover(["--refresh"]);
  const seeing = box.model.calls.filter(({ prompt }) => prompt.includes("hate retyping"));
  expect(new Set(seeing.map(({ kind }) => kind))).toEqual(new Set(["ideas", "rating"]));
});

test("a customer's words that an idea repeats do not reach the planner of its diagnosis", async ({ box }) => {
  furnish(box);
  box.write("exports/survey.csv", "customer,comment\nA,My accountant retypes every single invoice by hand");
  proposing(box, { ...EXPORT, problem: "One said: my accountant retypes every single invoice, sadly." }, 8);
  await box.discover(FEATURES);
  await box.run(["diagnose", "csv-export", "--sources", "hackernews", "--yes"]);
  expect(callsOf(box, "search-plan").at(-1).prompt).toContain("One said: …, sadly.");
});

test("GitHub's discussions are read past a null node, and an answer that cannot be read is quoted nowhere", async ({
  box,
}) => {
  furnish(box);
  const said = {
    url: "https://github.com/me/billy/discussions/1",
    title: "Tags",
    bodyText: "Private words.",
    createdAt: "2026-12-01",
    author: null,
  };
  const counts = { upvoteCount: 1, comments: { totalCount: 0 }, labels: { nodes: [null] } };
  const serving = (...nodes) => {
    box.web.script = ({ path }) =>
      path === "/github/graphql" ? { body: { data: { repository: { discussions: { nodes } } } } } : undefined;
  };
  serving(null, { ...said, ...counts });
  expect((await box.discover(FEATURES, TOKEN)).json.toolErrors).toEqual([]);
  expect(box.model.calls.some(({ prompt }) => prompt.includes("Private words."))).toBe(true);

  serving(said);
  const { json } = await box.discover(FEATURES, TOKEN);
  expect(json.toolErrors).toMatchObject([{ source: "github", message: expect.stringContaining("upvoteCount") }]);
  expect(
    issuesOpened(box)
      .map(({ body }) => body.body)
      .join(),
  ).toMatch(/^(?![\s\S]*Private words)[\s\S]*upvoteCount/);
});

test("OpenAI's other variables go only where its key does", async ({ box }) => {
  const env = { OPENAI_CUSTOM_HEADERS: "x-mine: PLANTED", OPENAI_ORG_ID: "org-PLANTED" };
  const flags = ["--endpoint", box.model.url, "--model", "m", "--max-calls", "1"];
  await box.forge(flags, { env: { ...env, OPENAI_BASE_URL: box.web.url } });
  await box.forge(flags, { env: { ...env, OPENAI_BASE_URL: box.model.url } });
  expect(JSON.stringify(box.model.calls[0].headers)).not.toMatch(MARKED);
  expect(box.model.calls[1].headers).toMatchObject({ "x-mine": "PLANTED", "openai-organization": "org-PLANTED" });
});
