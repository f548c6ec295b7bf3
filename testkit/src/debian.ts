import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";

/**
 * Unpacks packages into a folder, with those that they need and the machine lacks. It takes no root:
 * apt gets lists and a cache of its own, and nothing is installed.
 */
export function unpackFromDebian(folder: string, packages: string[]): void {
  for (const part of ["lists", "archives"]) mkdirSync(join(folder, part, "partial"), { recursive: true });
  const settings = [`Dir::State::lists=${folder}/lists`, `Dir::Cache=${folder}`, "Debug::NoLocking=1"];
  const apt = (...args: string[]): unknown =>
    execFileSync("apt-get", ["-qq", ...settings.flatMap((setting) => ["-o", setting]), ...args], { stdio: "pipe" });
  apt("update");
  apt("install", "--download-only", "--reinstall", "--no-install-recommends", ...packages);
  for (const archive of readdirSync(join(folder, "archives")).filter((name) => name.endsWith(".deb"))) {
    execFileSync("dpkg-deb", ["--extract", join(folder, "archives", archive), folder]);
  }
}
