import { Client } from "@ideasmith/client";
import { onTestFinished } from "vitest";
import { WIRING } from "../apps/ideasmith/src/wiring.ts";

/** A client in this process, on the sandbox's folder, model and web. */
export async function clientIn(box, options = {}, wiring = WIRING) {
  const { cwd, env } = box.commandOf([], options);
  const client = await Client.open({ cwd, ...options, env }, wiring);
  onTestFinished(() => client.close());
  return client;
}

export const countByKind = (calls) =>
  calls.reduce((counts, { kind }) => Object.assign(counts, { [kind]: (counts[kind] ?? 0) + 1 }), {});
