import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@ideasmith/testkit";
import { expect } from "vitest";
import { test } from "./fixture.ts";

test("the packed command forges outside the checkout, with no other package installed", async ({ box }) => {
  const npm = (cwd, ...args) =>
    execFileSync("npm", [...args, "--silent", "--ignore-scripts"], { cwd, encoding: "utf8" });
  const tarball = npm(ROOT, "pack", "--pack-destination", box.folder).trim();
  box.write("package.json", "{}");
  npm(box.folder, "install", "--offline", "--no-audit", "--prefix", box.folder, `./${tarball}`);
  expect(readdirSync(join(box.folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["ideasmith"]);
  const { json } = await box.forge([], { program: [join(box.folder, "node_modules/.bin/ideasmith")] });
  expect(json.status).toBe("completed");
});
