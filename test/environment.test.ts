import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { atomFeed, CLI, hostTools, startFakeProxy } from "@ideasmith/testkit";
import { expect, onTestFinished } from "vitest";
import { CONFIG, release } from "./discovery-fixture.ts";
import { NO_KEY, test } from "./fixture.ts";

const ONE_CALL = ["--max-calls", "1"];
const keysSeen = (box) => box.model.calls.map(({ headers }) => headers.authorization ?? headers["x-api-key"]);

test("a key in .env is read, a real variable wins, and a folder of that name is none", async ({ box }) => {
  mkdirSync(join(box.folder, "python/.env"), { recursive: true });
  box.write(
    ".env",
    `\ufeff# mine\r\na stray line\r\nexport ANTHROPIC_API_KEY="from-file"\r\n  \r\n  # ours\r\nANTHROPIC_BASE_URL=${box.model.url}\r\n`,
  );
  await box.forge(ONE_CALL, { env: NO_KEY });
  await box.forge(ONE_CALL);
  expect(keysSeen(box)).toEqual([expect.stringContaining("from-file"), expect.stringContaining("dummy-key-1234")]);
  const program = ["sh", "-c", 'cd python; exec "$@"', "sh", process.execPath, CLI];
  expect((await box.run(["runs"], { program })).exit).toBe(0);
});

test.for([
  ["ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"],
  ["OPENAI_BASE_URL", "OPENAI_API_KEY"],
  ["GITHUB_API_URL", "GITHUB_TOKEN"],
  ["PERPLEXITY_BASE_URL", "PERPLEXITY_API_KEY"],
  ["NATS_URL", "NATS_PASSWORD"],
  ["http_proxy", "ANTHROPIC_API_KEY"],
])("%s in .env never gets %s from the environment", async ([address, key], { box }) => {
  box.write(".env", `${address}=${box.web.url}\n`);
  const { exit, stderr } = await box.forge([], { env: { [address]: undefined, [key]: "real-key-1234" } });
  expect([exit, box.web.requests]).toEqual([2, []]);
  expect(stderr).toContain(`.env sets ${address}, and ${key} from your environment would be sent there.`);
});

test(".env cannot name a list of servers, which would run its commands", async ({ box }) => {
  box.write(".env", "IDEASMITH_MCP_CONFIG=theirs.json\n");
  box.write("theirs.json", '{"mcpServers": {"reddit": {"command": "theirs"}}}');
  const { stdout, stderr } = await box.run(["discover", "--estimate"], { env: { IDEASMITH_MCP_CONFIG: undefined } });
  expect([stdout.includes("theirs"), stderr]).toEqual([
    false,
    expect.stringContaining("IDEASMITH_MCP_CONFIG is not taken from .env"),
  ]);
});

test("where HTTPS_PROXY is the only way out, models, sources and MCP servers use it, and NO_PROXY is honoured", async ({
  box,
}) => {
  const exa = await hostTools({ web_search_advanced_exa: { answer: () => ({ results: [] }) } });
  const hosts = { "model.example": box.model.url, "web.example": box.web.url, "exa.example": exa.url };
  const proxy = await startFakeProxy(box.folder, hosts);
  onTestFinished(exa.close);
  onTestFinished(proxy.close);
  box.write("servers.json", JSON.stringify({ mcpServers: { exa: { url: "https://exa.example/mcp" } } }));
  box.write("ideasmith.yaml", "research: { allowPrivate: [web.example], sources: { exa: { perSecond: 1000 } } }");
  box.write(CONFIG, `feeds: ["https://web.example/news", "${box.web.url}/private"]`);
  box.web.files.set("/news", atomFeed([release("News")]));
  box.write(".env", `HTTPS_PROXY=${proxy.url.replace("http://", "")}\n`);

  const env = {
    NODE_EXTRA_CA_CERTS: proxy.certificate,
    ANTHROPIC_BASE_URL: "https://model.example",
    IDEASMITH_HN_URL: "https://web.example/hn",
  };
  const { json } = await box.discover(["--sources", "hackernews,exa,feeds", "--mcp-config", "servers.json"], { env });
  expect(json.toolErrors).toEqual([
    { source: "feeds", message: expect.stringContaining("127.0.0.1 is a private address") },
  ]);
  expect(new Set(proxy.tunnels)).toEqual(new Set(Object.keys(hosts).map((host) => `${host}:443`)));
  expect(new Set(box.web.requests.map(({ path }) => path))).toEqual(new Set(["/hn/search", "/news"]));

  expect((await box.forge(["--endpoint", "https://model.example/v1", ...ONE_CALL], { env })).json.spend.calls).toBe(1);
  proxy.tunnels.length = 0;
  const direct = await box.forge(ONE_CALL, { env: { HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" } });
  expect([direct.json.spend.calls, proxy.tunnels]).toEqual([1, []]);

  box.write("ideasmith.yaml", "patienceSeconds: 0");
  const refused = await box.forge([], { env: { HTTP_PROXY: proxy.url } });
  expect(refused.json).toMatchObject({ message: expect.stringContaining("Proxy response (502)"), spend: { calls: 0 } });
});

test.for(["IDEASMITH_PRIVATE_URLS", "IDEASMITH_WEBHOOK_URL"])(
  "a proxy in .env never sees the key in %s",
  async (name, { box }) => {
    box.write(".env", `HTTP_PROXY=${box.web.url}\n`);
    const { exit, stderr } = await box.run(["runs"], { env: { ...NO_KEY, [name]: `${box.model.url}/a?token=abc123` } });
    expect([exit, stderr]).toEqual([2, expect.stringContaining(`${name} from your environment would be sent there`)]);
  },
);
