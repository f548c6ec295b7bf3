import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@ideasmith/testkit";
import { expect } from "vitest";

/** Each line that is marked must fail to compile. A request in a variable, whose kind is a mere string, must not. */
const MISUSES = `import { createClient } from "ideasmith";
const client = await createClient({ cwd: "." });
const request = { kind: "forge", idea: "An idea", mode: "lite" };
await client.start({ ...request, maxUsd: (await client.estimate(request)).maxUsd });
// @ts-expect-error
await client.estimate({ kind: "froge", idea: "An idea" });
// @ts-expect-error
await client.estimate({ kind: "forge", idea: "An idea", mode: "small" });
// @ts-expect-error
await client.estimate({ kind: "discover", lite: true });
const report = await (await client.start({ kind: "diagnose", slug: "shed", maxUsd: 1 })).result();
// @ts-expect-error
if (report.status === "completed") report.rounds;
if (report.status === "completed") report.weak_dimensions[0]?.score?.toFixed();
`;

/** Compiles the example against the package under `prefix`, with no other types at hand, and runs it in the sandbox. */
export async function expectExampleToForge(box, prefix) {
  copyFileSync(join(ROOT, "examples/forge.ts"), join(prefix, "forge.mts"));
  writeFileSync(join(prefix, "misuses.mts"), MISUSES);
  expect(readFileSync(join(prefix, "node_modules/ideasmith/dist/index.d.ts"), "utf8")).not.toMatch(
    /^import |import\("/m,
  );
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", "false"];
  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, "forge.mts", "misuses.mts"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: prefix, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);

  const ran = await box.run([], { program: [process.execPath, join(prefix, "forge.mjs")] });
  expect([ran.exit, ran.stdout]).toEqual([0, expect.stringMatching(/^29 calls, for at most \$\d.*\ntool-shed: The /)]);
  expect([box.model.calls.length, ran.stderr]).toEqual([
    29,
    expect.stringMatching(/\n13 of 29 calls.*\n29 of 29 calls\n$/s),
  ]);
}
