import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf, SetupError } from "@ideasmith/protocol";
import type { LocalAccess } from "../access.ts";
import { ENGINE_MEGABYTES, hasEngine, installEngine, loadEngine } from "./engine.ts";

export const DEFAULT_LOCAL_MODEL = {
  model: "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF/smollm2-1.7b-instruct-q4_k_m.gguf",
  megabytes: 1_056,
};

export interface Download {
  name: string;
  megabytes: number | undefined;
}

export const isOnHub = (model: string): boolean => model.startsWith("hf:");

export const shortName = (model: string): string => model.replace(/^.*[/\\]|\.gguf$/g, "");

const folderIn = (cache: string): string => join(cache, "models");

/** The model's file, if it is on this machine. */
export async function modelFile({ model, cache }: LocalAccess): Promise<string | undefined> {
  if (!isOnHub(model)) {
    if (existsSync(model)) return model;
    throw new InputError(`The local model ${model} does not exist.`, {
      code: "local-model",
      hint: "Name a GGUF file, or hf:OWNER/REPO/FILE.",
    });
  }
  if (!hasEngine(cache)) return undefined;
  const { resolveModelFile } = await loadEngine(cache);
  return resolveModelFile(model, { directory: folderIn(cache), cli: false, download: false }).catch(() => undefined);
}

/** What must be fetched before the local model can answer. */
export async function missingDownloads(access: LocalAccess): Promise<Download[]> {
  const megabytes = access.model === DEFAULT_LOCAL_MODEL.model ? DEFAULT_LOCAL_MODEL.megabytes : undefined;
  return [
    ...(hasEngine(access.cache) ? [] : [{ name: "the engine, node-llama-cpp", megabytes: ENGINE_MEGABYTES }]),
    ...((await modelFile(access)) ? [] : [{ name: shortName(access.model), megabytes }]),
  ];
}

/** Fetches whatever is missing, and gives the model's file. */
export async function fetchLocal(
  access: LocalAccess,
  say: (line: string) => void,
  signal: AbortSignal,
): Promise<string> {
  const { model, cache } = access;
  if (!hasEngine(cache)) {
    say(`Installing the local engine in ${cache}`);
    await installEngine(cache, signal);
  }
  const fetched = await modelFile(access);
  if (fetched) return fetched;

  let tenths = -1;
  const onProgress = ({ downloadedSize, totalSize }: { downloadedSize: number; totalSize: number }): void => {
    const reached = Math.floor((10 * downloadedSize) / totalSize);
    if (!(reached > tenths)) return;
    tenths = reached;
    say(`Downloading ${shortName(model)}: ${tenths * 10}% of ${Math.round(totalSize / 1e6)} MB`);
  };
  const { resolveModelFile } = await loadEngine(cache);
  try {
    return await resolveModelFile(model, {
      directory: folderIn(cache),
      cli: false,
      download: "auto",
      onProgress,
      signal,
    });
  } catch (cause) {
    throw new SetupError(`${model} could not be downloaded: ${messageOf(cause)}`, {
      code: "local-model",
      hint: "Try again, set HF_ENDPOINT to a mirror, or set IDEASMITH_LOCAL_MODEL to a GGUF file that you have.",
      cause,
    });
  }
}
