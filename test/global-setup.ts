import { execFileSync } from "node:child_process";
import { natsServer } from "@ideasmith/testkit";

/** Fetches the broker once, before any test needs it. If none can be had, the whole run fails. */
export async function setup() {
  console.log(`Testing against ${execFileSync(await natsServer(), ["--version"], { encoding: "utf8" }).trim()}`);
}
