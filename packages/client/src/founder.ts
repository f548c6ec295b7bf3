import { join } from "node:path";
import { FOUNDER_LIMIT } from "@ideasmith/protocol";
import { type Block, warning } from "@ideasmith/reports";
import { memoryOf, PROFILE_FILE, readProfile, SETTINGS_FILE } from "@ideasmith/workspace";
import type { GivenIdea } from "./given-idea.ts";
import type { Reader } from "./job-reader.ts";

/** The founder that the request or the settings describe, who takes the place of a profile. */
export async function statedFounder({ context, gate }: Reader, asked: string | undefined): Promise<string | undefined> {
  if (asked !== undefined) return asked;
  const { founder } = (await context.settings()).file;
  if (founder) gate.files.add(SETTINGS_FILE);
  return founder;
}

/** An idea's folder has its profile where a diagnosis looks for it. */
export async function readFounder(
  reader: Reader,
  asked: string | undefined,
  given?: GivenIdea,
): Promise<{ founder: string | undefined; remarks: Block[] }> {
  const founder = await statedFounder(reader, asked);
  if (founder) return { founder, remarks: [] };
  const { gate } = reader;
  const memory = given && "folder" in given ? memoryOf(gate.root, given.folder) : undefined;
  const file = memory ? join(memory, "user_profile.md") : PROFILE_FILE;
  const { text, isCut } = (await readProfile(gate, file)) ?? {};
  const cut = `Only the first ${FOUNDER_LIMIT.toLocaleString("en")} characters of ${file} are used.`;
  return { founder: text, remarks: isCut ? [warning(cut)] : [] };
}
