// Bundles the command, the library and all that they use into dist/, so that the published package has no dependencies.
import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { build as buildPage } from "vite";

const PRODUCTION = { "process.env.NODE_ENV": '"production"' };

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { cli: "apps/ideasmith/src/main.ts", index: "apps/ideasmith/src/index.ts" },
  outdir: "dist",
  bundle: true,
  // Each SDK, and all that `--help` does not need, lands in a chunk that is loaded on demand.
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  format: "esm",
  platform: "node",
  define: { ...PRODUCTION, __filename: "import.meta.filename" },
  // Its default build loads its own parts in a way that a bundle cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "linked",
  logLevel: "warning",
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
});
chmodSync("dist/cli.js", 0o755);

await buildPage({
  configFile: false,
  logLevel: "warn",
  define: PRODUCTION,
  build: {
    outDir: "dist/page",
    lib: {
      entry: "apps/web/src/page/main.tsx",
      name: "page",
      formats: ["iife"],
      fileName: () => "page.js",
      cssFileName: "page",
    },
  },
});
copyFileSync("examples/plumber-quotes.jsonl", "dist/page/example.jsonl");
await import("./build-types.mjs");
