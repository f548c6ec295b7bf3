// Writes dist/index.d.ts: the library's types with all that they refer to, since the package has no dependencies.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";
import { dts } from "rolldown-plugin-dts";

const EMITTED = resolve("dist/types");

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
  stdio: "inherit",
});
function emittedFor(id, importer = "") {
  if (id.startsWith("@ideasmith/")) return resolve(EMITTED, "packages", id.split("/")[1], "src/index.d.ts");
  return importer.startsWith(EMITTED) && id.startsWith(".") ? resolve(importer, "..", id.replace(/ts$/, "d.ts")) : null;
}
const ownPackages = { name: "own-packages", resolveId: { order: "pre", handler: emittedFor } };
await build({
  input: `${EMITTED}/apps/ideasmith/src/index.d.ts`,
  // Only zod stands in the public types. Whatever else the packages import is shaken out.
  external: (id) => /^(?!zod\b|@ideasmith\/|[./]|\w:)/.test(id),
  treeshake: { moduleSideEffects: false },
  plugins: [ownPackages, dts({ dtsInput: true, emitDtsOnly: true, tsconfig: false })],
  // zod silences the compiler in a few places, by comments that bundling loses.
  output: { dir: "dist", entryFileNames: "index.d.ts", postBanner: "// @ts-nocheck" },
  logLevel: "warn",
  checks: { bundlerTimings: false },
});
rmSync(EMITTED, { recursive: true });
