// The workflow's own scripts, run as GitHub runs them: each day in a fresh clone.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "@ideasmith/testkit";
import { expect } from "vitest";
import { parse } from "yaml";
import { callsOf, test } from "./fixture.ts";

async function repositoryWithWorkflow(box) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@a.example", ...args], {
      cwd: box.folder,
      encoding: "utf8",
      stdio: "pipe",
    });
  await box.run(["init", "--workflow"]);
  box.write(".factory/product-registry.yaml", "");
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-q", "-m", "Start");
  git("clone", "-q", "--bare", ".", "origin.git");
  const { steps } = parse(box.read(".github/workflows/ideasmith-discovery.yml")).jobs.discover;
  const scripts = steps.filter(({ run }) => run && !run.startsWith("npm install"));
  const ideasmith = `ideasmith() { [[ $1 != watch ]] || set -- "$@" --sources hackernews; "${process.execPath}" "${CLI}" "$@"; }`;

  return {
    filesOn: (ref) => git("-C", "origin.git", "ls-tree", "-r", "--name-only", ref),
    refs: () => git("-C", "origin.git", "for-each-ref", "--format=%(refname)"),
    reject(pattern) {
      box.write("origin.git/hooks/update", `#!/bin/sh\ncase $1 in ${pattern}) exit 1;; esac`);
      chmodSync(join(box.folder, "origin.git/hooks/update"), 0o755);
    },
    /** Gives whether the job passed, what it printed, and the calls that it made. */
    async day({ env, lastStep = scripts.length } = {}) {
      rmSync(join(box.folder, "job"), { recursive: true, force: true });
      git("clone", "-q", "origin.git", "job");
      const before = box.model.calls.length;
      let [passed, printed] = [true, ""];
      for (const step of scripts.slice(0, lastStep)) {
        if (!passed && step.if !== "always()") continue;
        const { exit, stdout, stderr } = await box.run([], {
          env,
          program: ["bash", "-ec", `${ideasmith}\ncd job\n${step.run}`],
        });
        passed &&= exit === 0;
        printed += stdout + stderr;
      }
      return { passed, printed, calls: box.model.calls.length - before };
    },
  };
}

test("where its push is rejected, the workflow keeps the result and spends no more until that is merged", async ({
  box,
}) => {
  const { day, reject, filesOn, refs } = await repositoryWithWorkflow(box);
  reject("*");
  expect(await day()).toMatchObject({ passed: false, calls: 0 });
  reject("refs/heads/main");
  expect((await day()).calls).toBeGreaterThan(10);
  expect(filesOn("ideasmith-unmerged")).toContain("discovery-report");
  expect(await day()).toMatchObject({ passed: false, calls: 0, printed: expect.stringContaining("Merge the branch") });

  reject("nothing");
  expect(await day()).toMatchObject({ passed: true, calls: 0 });
  expect([filesOn("main"), refs()]).toEqual([
    expect.stringContaining("discovery-report"),
    expect.not.stringContaining("unmerged"),
  ]);
});

test("a run that pauses is taken up the next day, and its journal is on no branch", async ({ box }) => {
  const { day, filesOn } = await repositoryWithWorkflow(box);
  box.model.script = ({ kind }) => (kind === "rating" ? { status: 402 } : undefined);
  expect((await day()).passed).toBe(false);
  expect(filesOn("main")).not.toContain(".ideasmith");
  box.model.script = () => undefined;
  expect((await day()).passed).toBe(true);
  expect([callsOf(box, "search-plan").length, filesOn("main")]).toEqual([
    1,
    expect.stringContaining("discovery-report"),
  ]);
  expect(filesOn("refs/ideasmith/journals")).not.toContain("jsonl");
});

test("with an empty key the workflow fails, and after a job that was lost it waits for a person", async ({ box }) => {
  const { day } = await repositoryWithWorkflow(box);
  const keyless = await day({ env: { ANTHROPIC_API_KEY: "" } });
  expect(keyless).toMatchObject({ passed: false, printed: expect.stringContaining("ANTHROPIC_API_KEY is empty") });
  expect((await day({ lastStep: 1 })).passed).toBe(true);
  expect(await day()).toMatchObject({ passed: false, calls: 0, printed: expect.stringContaining("without recording") });
});
