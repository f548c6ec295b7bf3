import { execFileSync } from "node:child_process";
import { natsServer } from "@ideasmith/testkit";
import { launchChromium } from "@ideasmith/testkit/chromium";

/** Fetches the broker and the browser once, before any test needs them. If one cannot be had, the whole run fails. */
export async function setup() {
  const broker = execFileSync(await natsServer(), ["--version"], { encoding: "utf8" }).trim();
  const browser = await launchChromium();
  console.log(`Testing against ${broker} and Chromium ${browser.version()}`);
  await browser.close();
}
