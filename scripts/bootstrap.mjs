// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
// It runs before any dependency exists, and writes only to stderr.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

// Under `npm install -g git+…` these would send our own install to the global folder.
const { npm_config_global, npm_config_prefix, ...env } = process.env;

function run(...args) {
  const { status } = spawnSync(process.execPath, args, { env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function whenChanged(files, stamp, work, always = false) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (!always && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  work();
  writeFileSync(stamp, digest);
}

whenChanged(["package-lock.json"], "node_modules/.installed", () => {
  // `npm ci` and `npm install` call this script themselves, when they have just installed everything.
  if (["ci", "install"].includes(env.npm_command) && existsSync("node_modules/esbuild")) return;
  console.error("Installing dependencies…");
  // secretlint asks for Node 22, and npm would warn of that at length. The tests run it on Node 20.
  run(env.npm_execpath, "ci", "--include=dev", "--ignore-scripts", "--no-dry-run", "--loglevel=error");
});

const sources = ["apps", "packages"]
  .flatMap((group) => readdirSync(group).map((name) => `${group}/${name}/src`))
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /(?<!\.test)\.(tsx?|css|json)$/.test(file));
const inputs = [
  "package.json",
  "package-lock.json",
  ...readdirSync("scripts").map((name) => `scripts/${name}`),
  "examples/plumber-quotes.jsonl",
  ...sources.sort(),
];
whenChanged(inputs, "dist/.built", () => run("scripts/build.mjs"), process.argv.includes("--rebuild"));
