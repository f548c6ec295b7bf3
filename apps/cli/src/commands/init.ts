import { paragraph, SETTINGS_FILE, writeStarterSettings } from "@ideasmith/workspace";
import type { Context } from "../context.ts";
import { type Ending, EXIT } from "../ending.ts";

export async function init({ cwd }: Context): Promise<Ending> {
  const written = writeStarterSettings(cwd);
  const message = written
    ? `Wrote ${SETTINGS_FILE}, with every setting explained and none switched on.`
    : `${SETTINGS_FILE} already exists, and was left as it is.`;
  return { exit: EXIT.done, json: { files: written ? [SETTINGS_FILE] : [] }, result: [paragraph(message)] };
}
