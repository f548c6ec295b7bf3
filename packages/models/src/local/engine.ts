import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, SetupError } from "@ideasmith/protocol";
import type { Engine } from "./engine-types.ts";

const VERSION = "3.21.1";

/** One build for this machine. With every GPU build, the engine would be nine times the size. */
const BUILDS: Partial<Record<string, string>> = {
  "linux-x64": "linux-x64",
  "linux-arm64": "linux-arm64",
  "darwin-x64": "mac-x64",
  "darwin-arm64": "mac-arm64-metal",
  "win32-x64": "win-x64",
  "win32-arm64": "win-arm64",
};

export const ENGINE_MEGABYTES = 83;

const folderIn = (cache: string): string => join(cache, `node-llama-cpp-${VERSION}`);

export const hasEngine = (cache: string): boolean => existsSync(folderIn(cache));

/** Installs beside the cache and then renames, so that an interrupted install is never taken for a whole one. */
export async function installEngine(cache: string, signal?: AbortSignal): Promise<void> {
  const machine = `${process.platform}-${process.arch}`;
  const build = BUILDS[machine];
  const hint = "Or run a model in Ollama or llama-server, and give its URL as the endpoint.";
  if (!build) throw new SetupError(`The local engine has no build for ${machine}.`, { code: "local-model", hint });

  await mkdir(cache, { recursive: true });
  const staging = await mkdtemp(join(cache, "installing-"));
  try {
    const dependencies = { "node-llama-cpp": VERSION, [`@node-llama-cpp/${build}`]: VERSION };
    await writeFile(join(staging, "package.json"), JSON.stringify({ private: true, dependencies }));
    const { execa } = await import("execa");
    const flags = ["--prefix", staging, "--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
    await execa("npm", ["install", ...flags], { cwd: staging, cancelSignal: signal });
    if (!hasEngine(cache)) await rename(staging, folderIn(cache));
  } catch (cause) {
    const message = `The local engine could not be installed: ${messageOf(cause)}`;
    throw new SetupError(message, {
      code: "local-model",
      hint: `Check that npm can reach its registry. ${hint}`,
      cause,
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

export function loadEngine(cache: string): Promise<Engine> {
  return import(pathToFileURL(join(folderIn(cache), "node_modules/node-llama-cpp/dist/index.js")).href);
}
