import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readServerList } from "../input/server-list.ts";
import { PrivacyGate } from "../privacy/gate.ts";
import { withBacklog } from "./backlog.ts";
import { digestWorkspace } from "./digest.ts";
import { readSetup } from "./input/config.ts";
import { cadenceOf } from "./input/schedule.ts";

const CONFIG = ".factory/discovery-config.yaml";
const NOW = new Date("2026-12-25T10:00:00Z");

function folderWith(files) {
  const root = mkdtempSync(join(tmpdir(), "ideasmith é "));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const digestIn = async (root, asked = {}) =>
  digestWorkspace(new PrivacyGate(root), await readSetup(root), { focus: [], ...asked }, NOW);
const digestOf = (files, asked) => digestIn(folderWith(files), asked);

const SURVEYS = "user_channels:\n  surveys: { enabled: true, csv_directory: exports }\n";
async function heard(text, name = "a.csv", config = SURVEYS) {
  const { scopes, notes } = await digestOf({ [CONFIG]: config, [`exports/${name}`]: text });
  return {
    notes: notes.join(),
    said: scopes[0].customers.signals.map(({ origin, publishedAt, sentences, kind }) => ({
      origin,
      publishedAt,
      sentences,
      kind,
    })),
  };
}

const CLEAN =
  'date,respondent_id,type,score,comment\n2026-03-14,u1,nps,7.5,"Export is slow, très lent"\n2026-03-02,u2,review,9,Add tags\n';

test.for([
  ["a byte order mark, CRLF and no final newline", `\ufeff${CLEAN.trim().replaceAll("\n", "\r\n")}`],
  [
    "semicolons and decimal commas",
    "date;respondent_id;type;score;comment\n14.03.2026;u1;nps;7,5;Export is slow, très lent\n02.03.2026;u2;review;9;Add tags",
  ],
  [
    "tabs and capitals",
    "DATE\tRespondent ID\tType\tScore\tComment \n3/14/2026\tU1\tnps\t7\tExport is slow, très lent\n3/2/2026\tu2\treview\t9\tAdd tags",
  ],
  ["a title and empty rows", `Feedback\nExported by me, today\n\n${CLEAN.replace("\n", "\n,,,,\n\n")}`],
  ["a sep line", `sep=,\n${CLEAN}`],
  [
    "the other header",
    'timestamp,user_id,question,response,nps_score\n2026-03-14T09:00:00Z,u1,,"Export is slow, très lent",7\n"March 2nd, 2026 11:30 PM",u2,,Add tags,9',
  ],
  [
    "JSON",
    '{"items":[{"createdAt":1773480000,"user":{"id":"u1"},"text":"Export is slow, très lent"},{"createdAt":"2 Mar 2026","user":{"id":"u2"},"text":"Add tags"}]}',
    "a.json",
  ],
])("an export with %s reads as the clean one", async ([, text, name]) => {
  const clean = await heard(CLEAN);
  expect(clean.said).toMatchObject([
    { publishedAt: "2026-03-14", sentences: ["Export is slow, très lent"], kind: "feedback" },
    { publishedAt: "2026-03-02", sentences: ["Add tags"] },
  ]);
  expect(await heard(text, name)).toEqual(clean);
});

test("a line break in a cell stays in its row, and a row with an amount is revenue", async () => {
  const { said } = await heard(
    'customer,amount,outcome,reason\nAcme Ltd,"1.200,50",lost,"Acme needs SSO.\nMail jo@acme.example"\nBeta,0,won,Fine',
  );
  expect(said).toMatchObject([
    { kind: "revenue", sentences: ["[name] needs SSO.", "Mail [email]", "amount: 1.200,50, outcome: lost"] },
    { kind: "feedback" },
  ]);
  expect(JSON.stringify(said)).not.toMatch(/acme/i);
});

test("settings can name the columns and the order of dates, and without them the cause is named", async () => {
  const text = "Datum;Kunde;Kommentar\n01/02/2026;k1;Zu langsam";
  await expect(heard(text)).rejects.toThrow(/exports.a.csv has no column with what customers said/);
  const columns = `${SURVEYS}columns: { text: Kommentar, author: Kunde, date: Datum }\n`;
  expect(await heard(text, "a.csv", columns)).toMatchObject({
    said: [{ publishedAt: null }],
    notes: expect.stringMatching(/01\/02\/2026.*date_order/),
  });
  expect((await heard(text, "a.csv", `${columns}date_order: day-first`)).said[0].publishedAt).toBe("2026-02-01");
});

test.for([
  ["user_id,comment\nu1,slow, and ugly", /a.csv: entry 1 has more cells/],
  ['user_id,comment\nu1,"never closed\nu2,fine', /a.csv is not valid CSV/],
  [Buffer.from("user_id,comment\nu1,très", "latin1"), /a.csv is not UTF-8/],
])("an export that could be misread is refused by name: %s", async ([text, message]) => {
  await expect(heard(text)).rejects.toThrow(message);
});

test("an export past 50 MB is refused by name", async () => {
  const root = folderWith({ [CONFIG]: SURVEYS, "exports/big.csv": CLEAN });
  truncateSync(join(root, "exports/big.csv"), 50_000_001);
  await expect(digestIn(root)).rejects.toThrow(/big.csv is larger than 50 MB/);
});

test("rows without authors are one signal, and each metric is one", async () => {
  const anonymous = await heard("comment\nToo slow\nToo dear");
  expect([new Set(anonymous.said.map(({ origin }) => origin)).size, anonymous.notes]).toEqual([
    1,
    expect.stringContaining("counts as one signal"),
  ]);
  const usage = (text) => heard(text, "a.csv", "analytics: { enabled: true, export_directory: exports }");
  expect(
    (await usage("Date;Metric;Value\n2026-02-01;exports;3,5\n2026-01-01;exports;9\n2026-01-01;logins;4")).said,
  ).toMatchObject([
    {
      kind: "analytics",
      origin: "metric:exports",
      sentences: ["exports on 2026-01-01: value 9", "exports on 2026-02-01: value 3,5"],
    },
    { origin: "metric:logins" },
  ]);
  expect((await usage("week,dau,churn\n2026-01-01,90,2%")).said.map(({ sentences }) => sentences)).toEqual([
    ["dau on 2026-01-01: 90"],
    ["churn on 2026-01-01: 2%"],
  ]);
});

test("a large export gives a sample in which an old but common need has five authors", async () => {
  const rows = Array.from({ length: 3_000 }, (_, n) =>
    n < 400
      ? `2025-01-01,u${n},Invoices vanish`
      : `2026-06-01,u${n},Remark ${n.toString(26).replace(/\d/g, (d) => "qrstuvwxyz"[d])}`,
  );
  const { said, notes } = await heard(`date,user_id,comment\n${rows.join("\n")}`);
  expect([said.length, notes]).toEqual([60, expect.stringContaining("3000 entries by 3000 authors")]);
  expect(said.filter(({ sentences }) => sentences[0] === "Invoices vanish").length).toBeGreaterThanOrEqual(5);
});

test.for([
  "",
  "# only a comment\n",
  "competitors:\n",
  'user_channels:\n  github: { enabled: false, repo: "" }\n',
  "colour: blue\nproducts: []",
  "\ufeffthemes:\r\n",
])("the config %j is as none", async (text) => {
  const digest = await digestOf({ [CONFIG]: text });
  expect(digest).toEqual(await digestOf({}));
  expect(digest.notes.join()).toContain("product mode only");
});

test("both shapes of config give the same, and a channel without a source is named", async () => {
  const files = {
    ".factory/product-registry.yaml": "products:\n  - { name: Shop, path: shop }",
    "shop/README.md": "# Shop",
    "s/a.csv": CLEAN,
    "u/a.csv": "metric,value\ndau,3",
  };
  const rivals =
    "competitors: [{ name: Rival, url: rival.example, github: 'https://github.com/rival/app', pricing_url: '' }]";
  const flat = `${rivals}\nuser_channels:\n  github: { enabled: yes, repo: o/shop }\n  surveys: { enabled: true, csv_directory: s }\n  slack: { enabled: true }\n  discord: { enabled: false }\nanalytics: { enabled: true, export_directory: u }`;
  const byProduct = `products:\n  - name: Shop\n    ${rivals}\n    analytics: { sources: [{ type: export-file, path: u/a.csv }] }\n    user_channels: [{ type: github-issues, repo: o/shop }, { type: survey-import, path: s }, { type: slack }]`;
  const [first, second] = await Promise.all(
    [flat, byProduct].map((text) => digestOf({ ...files, [CONFIG]: text }, { mode: "features" })),
  );
  expect(second).toEqual(first);
  expect(first.scopes).toMatchObject([
    {
      watched: [{ site: "https://rival.example", repo: "rival/app" }],
      customers: { repos: [{ repo: "o/shop" }], signals: { length: 3 } },
    },
  ]);
  expect(first.notes).toEqual([expect.stringContaining("The channel slack is enabled, but has no source")]);
});

test("a profile comes from the product's own files, and not from the backlog that discovery wrote", async () => {
  const { scopes } = await digestOf(
    {
      "README.md": "![badge](x)\n# Shop\nSells [socks](https://x.example) to runners.\n```sh\nnpm i\n```",
      "package.json": '{"dependencies":{"react":"1","@shop/cart":"*"}}',
      "packages/cart/package.json": '{"name":"@shop/cart","dependencies":{"zod":"4"}}',
      "TODO.md": "- [ ] Gift cards\n- [x] Login",
      ".factory/STATE.md": withBacklog("## Product Backlog\n- Wish lists\n", "- Ours\n"),
    },
    { product: "." },
  );
  expect(scopes[0].profile).toMatchObject({
    description: "# Shop\nSells socks to runners.",
    stack: ["react", "zod"],
    components: ["packages/cart"],
    backlog: ["Wish lists", "Gift cards"],
  });
});

test.for([
  "",
  "# State",
  "# State\r\n\r\n## Product Backlog\r\n- mine\r\n\r\n## Notes\r\nkeep $& this",
  "## Product Backlog\n## Next\n",
])("the backlog is replaced in %j, and every line of the user's stays", (own) => {
  const twice = withBacklog(withBacklog(own, "- old\n"), "- new\n");
  expect(twice).toBe(withBacklog(own, "- new\n"));
  expect(twice.match(/## Product Backlog/g)).toHaveLength(1);
  expect(twice).toMatch(/## Product Backlog[^#]*- new/);
  const lines = (text) => text.split("\n").filter((line) => line.trim() && !/<!--|- new|Product Backlog/.test(line));
  expect(lines(twice)).toEqual(lines(own));
});

test("a schedule is a word or a cron expression, in any of its usual places", () => {
  const next = (schedule, mode) => cadenceOf({ schedule }, mode)?.(NOW).toISOString().slice(0, 10) ?? null;
  expect([next(undefined, "features"), next(undefined, "products")]).toEqual(["2027-01-01", "2027-01-08"]);
  expect([
    next({ feature_discovery: { cadence: "Bi-weekly" } }, "features"),
    next("0 9 * * 1", "products"),
    next({ products: "off" }, "products"),
  ]).toEqual(["2027-01-08", "2026-12-28", null]);
  expect(() => next("sometimes", "features")).toThrow(/"sometimes" is not understood/);
});

test("a server list may have comments and variables, and an unset one means not configured", async () => {
  const text =
    '{ // mine\n"servers": {"a": {"command": "x", "env": {"K": "$<env:K>", "L": "$<L:-low>"}}, "b": {"url": "https://b.example/?k=$<B>"},}}';
  const root = folderWith({ "mcp.json": text.replace(/<(.*?)>/g, "{$1}") });
  expect(await readServerList(root, "mcp.json", { env: { K: "key" }, fromDotenv: new Set() })).toEqual({
    entries: { a: { command: "x", args: [], env: { K: "key", L: "low" }, cwd: root } },
    unusable: { b: "It is not configured: B is not set." },
  });
});

test("a server list says what to write for VS Code's inputs, and lets no .env send a real key elsewhere", async () => {
  const servers = { a: { command: "x", env: { K: "$<input:key>" } }, b: { url: "$<HOST>/?k=$<B_KEY>" } };
  const root = folderWith({ "mcp.json": JSON.stringify({ servers }).replace(/<(.*?)>/g, "{$1}") });
  const env = { HOST: "https://b.example", B_KEY: "key" };
  const { unusable } = await readServerList(root, "mcp.json", { env, fromDotenv: new Set(["HOST"]) });
  expect(unusable.a).toMatch(/Write \$\{env:NAME\}/);
  expect(unusable.b).toContain("HOST comes from .env");
  expect(
    (await readServerList(root, "mcp.json", { env, fromDotenv: new Set(["HOST", "B_KEY"]) })).entries,
  ).toHaveProperty("b");
});

test("a date without a year is undated, and one with a month's name is that day", async () => {
  const { said, notes } = await heard(
    'date,user_id,comment\n"Mar 5, 10:30",u1,Slow\n"December 1, 2026",u2,Ugly\n5-Mar-26,u3,Dear',
  );
  expect(said.map(({ publishedAt }) => publishedAt)).toEqual([null, "2026-12-01", "2026-03-05"]);
  expect(notes).toContain('"Mar 5, 10:30"');
});

test.for([
  ["in another letter case", "Zelda Quux", "zelda here, signed QUUX", "[name] here, signed [name]"],
  ["given in lower case", "zelda quux", "Ask Zelda Quux", "Ask [name]"],
  ["without its accents", "José Müller", "Jose or Mr Mueller", "[name] or Mr [name]"],
  ["in Cyrillic", "Иван Петров", "Пишите Ивану, or to Ivan", "Пишите [name], or to [name]"],
  ["in Chinese", "王小明", "我是王小明，请叫我小明", "我是[name]，请叫我[name]"],
  ["in Japanese", "田中 太郎", "田中です", "[name]です"],
  ["in Arabic", "محمد علي", "أنا محمد", "أنا [name]"],
  ["in an address", "zelda.quux@firm.example", "Love, Zelda", "Love, [name]"],
])("a row's own name goes %s", async ([, name, text, left]) => {
  expect((await heard(`customer,comment\n${name},"${text}"`)).said[0].sentences.join(" ")).toBe(left);
});

test("names go from the question and from other rows, and a customer's name takes no ordinary word from them", async () => {
  const { said } = await heard(
    "name,company,question,response\nBill Price,Export Co,Hi Bill at 12 Mill Road?,Fine\nAnn Lee,Acme,,Price told me that the bill has no export\n",
  );
  expect(said.map(({ sentences }) => sentences)).toEqual([
    ["Hi [name] at [address]?", "Fine"],
    ["[name] told me that the bill has no export"],
  ]);
});

test("a usage export with a row for each user gives counts, and no user", async () => {
  const usage = async (text, more = "") =>
    (await heard(text, "a.csv", `analytics: { enabled: true, export_directory: exports }\n${more}`)).said.flatMap(
      ({ sentences }) => sentences,
    );
  expect(await usage("name,phone,logins\nZelda Quux,5550123,12\nYann Blorp,5550124,0")).toEqual([
    "logins: above zero for 1 of 2 users",
  ]);
  expect(await usage("user_id,feature\n1,export\n1,export\n2,tags")).toEqual([
    "export: above zero for 1 of 2 users",
    "tags: above zero for 1 of 2 users",
  ]);
  await expect(usage("name,date,count\nZelda Quux,2026-01-01,14")).rejects.toThrow("may hold metrics or people");
  const named = "date,name,value\n2026-01-01,dau,90";
  expect(await usage(named, "columns: { metric: name }")).toEqual(["dau on 2026-01-01: value 90"]);
  expect(await usage(named, "columns: { author: name }")).toEqual(["value: above zero for 1 of 1 user"]);
});

test.for(["participant", "Nombre", "Wer antwortet"])(
  "names under the header %j go, and a feature's stays",
  async (header) => {
    const { said } = await heard(`${header},feature,comment\nZelda Quux,Bulk Export,Zelda wants Bulk Export`);
    expect(said[0].sentences).toEqual(["[name] wants Bulk Export"]);
  },
);

test("an export with another key in each row keeps its text, and says what it left out", async () => {
  const rows = Array.from({ length: 10_000 }, (_, n) => ({ user_id: `u${n}`, comment: "Too slow", [`key${n}`]: 1 }));
  const { said, notes } = await heard(JSON.stringify(rows), "a.json");
  expect([said.length, notes]).toEqual([
    60,
    expect.stringMatching(/9802 rare keys past its 200 commonest.*10000 entries/),
  ]);
});

test("a backlog is found after 200,000 blank lines", async () => {
  const { scopes } = await digestOf({ "TODO.md": `${"\n".repeat(200_000)}.\n- Gift cards` }, { product: "." });
  expect(scopes[0].profile.backlog).toEqual(["Gift cards"]);
});

test("a feed's address may hold a search, and no key", async () => {
  const withFeed = (query) =>
    digestOf({ ".factory/discovery-config.yaml": `feeds: ["https://a.example/rss?${query}"]` });
  await expect(withFeed("access_token=abc")).rejects.toThrow("IDEASMITH_PRIVATE_URLS");
  expect(JSON.stringify(await withFeed("keywords=sheds"))).toContain("rss?keywords=sheds");
});
