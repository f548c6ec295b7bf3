import { spawnSync } from "node:child_process";
import { Repo } from "./config-schema.ts";

/** What git prints, or nothing where there is no git or no repository. */
function git(folder: string, ...args: string[]): string[] {
  const { stdout, status } = spawnSync("git", ["-c", "log.showSignature=false", ...args], {
    cwd: folder,
    encoding: "utf8",
    timeout: 10_000,
  });
  return status === 0 ? stdout.split("\n").filter(Boolean) : [];
}

export const recentCommits = (folder: string, most: number): string[] =>
  git(folder, "log", "--no-merges", `-${most}`, "--format=%s", "--", ".");

export function gitHubRepoOf(folder: string): string | undefined {
  const [remote = ""] = git(folder, "config", "--get", "remote.origin.url");
  return Repo.safeParse(/github\.com[/:](.+)$/.exec(remote)?.[1]).data;
}
