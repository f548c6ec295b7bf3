import { saying } from "./broker.ts";
import type { Launch, Running, Sandbox } from "./sandbox.ts";

/** Starts `ideasmith view` on a free port, unless `args` name one. `url` is the address that it printed. */
export async function startView(
  box: Sandbox,
  args: string[] = [],
  launch?: Launch,
): Promise<Running & { url: string; origin: string }> {
  const running = box.start(["view", "--port", "0", "--sources", "hackernews", ...args], launch);
  const [url = ""] = /http:\S+/.exec(await saying(running.process, "http://")) ?? [];
  return { ...running, url, origin: new URL(url).origin };
}
