import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "@ideasmith/testkit";
import { onTestFinished } from "vitest";
import { test } from "../fixture.ts";
import { expectExampleToForge } from "../installed-library.ts";

// npm clones the last commit, installs all that it needs to build, and builds it. That is too slow for every change.
test("installed from a git URL, the library type-checks and forges", async ({ box }) => {
  const prefix = mkdtempSync(join(tmpdir(), "ideasmith-from-git-"));
  onTestFinished(() => rmSync(prefix, { recursive: true }));
  writeFileSync(join(prefix, "package.json"), "{}");
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
  );
  execFileSync("npm", ["install", "--allow-git=all", `git+${pathToFileURL(ROOT)}`], { cwd: prefix, env });
  await expectExampleToForge(box, prefix);
});
