import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@ideasmith/testkit";
import { expect } from "vitest";
import { test } from "./fixture.ts";

function lint(box, within, files) {
  copyFileSync(join(ROOT, "biome.json"), join(box.folder, "biome.json"));
  for (const [name, text] of Object.entries(files)) box.write(`${within}/src/${name}`, text);
  const biome = [join(ROOT, "node_modules/@biomejs/biome/bin/biome"), "lint", "--vcs-enabled=false", within];
  return spawnSync(process.execPath, biome, { cwd: box.folder, encoding: "utf8" });
}

test.for([
  { within: "packages/runtime", source: "@ideasmith/rubrics", allowed: true },
  { within: "apps/ideasmith", source: "@ideasmith/judge-agent", allowed: true },
  { within: "apps/mcp", source: "@ideasmith/client", allowed: true },
  { within: "apps/cli", source: "@ideasmith/web", allowed: false },
  { within: "apps/web", source: "@ideasmith/cli", allowed: false },
  { within: "apps/mcp", source: "@ideasmith/workspace", allowed: false },
  { within: "packages/client", source: "@ideasmith/orchestrator", allowed: false },
  { within: "packages/reports", source: "node:fs", allowed: false },
  { within: "apps/orchestrator", source: "@ideasmith/runtime", allowed: true },
  { within: "packages/runtime", source: "@ideasmith/models", allowed: false },
  { within: "packages/workspace", source: "../../models/src/index.ts", allowed: false },
  { within: "apps/orchestrator", source: "@ideasmith/judge-agent", allowed: false },
  { within: "apps/cli", source: "@modelcontextprotocol/sdk/client/index.js", allowed: false },
  { within: "apps/judge-agent", source: "@modelcontextprotocol/sdk/client/stdio.js", allowed: false },
  { within: "packages/workspace", source: "@modelcontextprotocol/sdk/client/index.js", allowed: false },
  { within: "packages/protocol", source: "node:fs", allowed: false },
])("lint lets $within import $source: $allowed", ({ within, source, allowed }, { box }) => {
  const { status, stderr } = lint(box, within, { "probe.ts": `import { thing } from "${source}";\n\nthing();\n` });
  expect([status, stderr.includes("noRestrictedImports")]).toEqual(allowed ? [0, false] : [1, true]);
});

test("lint refuses two files that import each other, even if only for a type", ({ box }) => {
  const { status, stderr } = lint(box, "packages/rubrics", {
    "a.ts": 'import type { B } from "./b.ts";\n\nexport type A = B[];\n',
    "b.ts": 'import type { A } from "./a.ts";\n\nexport type B = { a: A };\n',
  });
  expect([status, stderr.includes("noImportCycles")]).toEqual([1, true]);
});

/** Reports name a few flags for those who read them as files, and the rest are other programs' own. */
const MAY_NAME_FLAGS = /^apps\/cli\/|^packages\/reports\/|\.test\.ts$|(workflow|conclusion|eval\/summary)\.ts$/;

test("only the command line knows its flags and its exit codes", () => {
  const textOf = (file) => readFileSync(join(ROOT, file), "utf8");
  const declared = ["program", "flag-groups"].flatMap((name) =>
    textOf(`apps/cli/src/${name}.ts`).match(/(?<=")--[a-z-]+/g),
  );
  const flag = new RegExp(
    `(?<![\\w-])(${declared.filter((one) => one !== "--yes").join("|")})(?![\\w-])|\\bEXIT\\b|process\\.exit`,
  );
  const sources = ["apps", "packages"]
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => `${group}/${name}/src`))
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => /\.tsx?$/.test(file) && !MAY_NAME_FLAGS.test(file));
  expect([declared.length > 40, sources.length > 300]).toEqual([true, true]);
  expect(sources.filter((file) => flag.test(textOf(file).replace(/\/\*\*.*?\*\//gs, "")))).toEqual([]);
});
