import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { FOUNDER_LIMIT } from "@ideasmith/protocol";
import { cutTo } from "@ideasmith/rubrics";
import { makeStoreFolder, STORE_FOLDER } from "../output/store.ts";
import { writeIfMissing } from "../output/write.ts";
import type { PrivacyGate } from "../privacy/gate.ts";

export const PROFILE_FILE = "memory/user_profile.md";

/** Says that a person was asked who they are, so that they are not asked again. */
const ASKED_FILE = join(STORE_FOLDER, "founder-asked");

/** As much of the profile as every prompt has room for. */
export async function readProfile(
  gate: PrivacyGate,
  file = PROFILE_FILE,
): Promise<{ text: string; isCut: boolean } | undefined> {
  if (!existsSync(resolve(gate.root, file))) return undefined;
  const whole = await gate.read(file, (text) => text.trim());
  if (!whole) gate.files.delete(file);
  return whole ? { text: cutTo(whole, FOUNDER_LIMIT), isCut: whole.length > FOUNDER_LIMIT } : undefined;
}

export const hasProfile = (root: string): boolean => existsSync(join(root, PROFILE_FILE));

export const wasFounderAsked = (root: string): boolean => existsSync(join(root, ASKED_FILE));

/** An empty answer is a skip. Says whether it wrote a profile. */
export function keepFounderAnswer(root: string, answer: string): boolean {
  makeStoreFolder(root);
  writeIfMissing(root, ASKED_FILE, () => "");
  return answer !== "" && writeIfMissing(root, PROFILE_FILE, () => `${answer}\n`);
}
