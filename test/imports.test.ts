import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@ideasmith/testkit";
import { expect } from "vitest";
import { test } from "./fixture.ts";

test.for([
  { within: "packages/runtime", source: "@ideasmith/rubrics", allowed: true },
  { within: "apps/cli", source: "@ideasmith/judge-agent", allowed: true },
  { within: "apps/orchestrator", source: "@ideasmith/runtime", allowed: true },
  { within: "packages/runtime", source: "@ideasmith/models", allowed: false },
  { within: "packages/workspace", source: "../../models/src/index.ts", allowed: false },
  { within: "apps/orchestrator", source: "@ideasmith/judge-agent", allowed: false },
  { within: "apps/cli", source: "@modelcontextprotocol/sdk/client/index.js", allowed: false },
  { within: "apps/judge-agent", source: "@modelcontextprotocol/sdk/client/stdio.js", allowed: false },
  { within: "packages/workspace", source: "@modelcontextprotocol/sdk/client/index.js", allowed: false },
  { within: "packages/protocol", source: "node:fs", allowed: false },
])("lint lets $within import $source: $allowed", ({ within, source, allowed }, { box }) => {
  copyFileSync(join(ROOT, "biome.json"), join(box.folder, "biome.json"));
  mkdirSync(join(box.folder, within, "src"), { recursive: true });
  box.write(`${within}/src/probe.ts`, `import { thing } from "${source}";\n\nthing();\n`);
  const biome = [join(ROOT, "node_modules/@biomejs/biome/bin/biome"), "lint", "--vcs-enabled=false", within];
  const { status, stderr } = spawnSync(process.execPath, biome, { cwd: box.folder, encoding: "utf8" });
  expect([status, stderr.includes("noRestrictedImports")]).toEqual(allowed ? [0, false] : [1, true]);
});
