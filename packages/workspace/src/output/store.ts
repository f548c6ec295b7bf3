import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { hasCode, SetupError } from "@ideasmith/protocol";
import { writeIfMissing } from "./write.ts";

/** Holds journals, which have ideas and customers' words in plain text. */
export const STORE_FOLDER = ".ideasmith";

/** Makes a folder in the store, which git ignores, and gives its path. */
export function makeStoreFolder(root: string, name = ""): string {
  writeIfMissing(root, join(STORE_FOLDER, ".gitignore"), () => "*\n");
  const path = join(root, STORE_FOLDER, name);
  mkdirSync(path, { recursive: true });
  return path;
}

/** A lock outlives a process that was killed by this long. */
const STALE_MS = 10_000;
const RETRY_MS = 40;

/** Does `work` while no other command in the workspace holds the lock of this name. `busy` is said if one keeps it. */
export async function withLock<Result>(
  root: string,
  { name, waitMs, busy }: { name: string; waitMs: number; busy: string },
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const path = join(makeStoreFolder(root), name);
  const { lock } = (await import("proper-lockfile")).default;
  const retries = { retries: (STALE_MS + waitMs) / RETRY_MS, factor: 1, minTimeout: RETRY_MS };
  // A laptop that sleeps lets the lock grow stale, which is no reason to stop.
  const release = await lock(path, { realpath: false, stale: STALE_MS, retries, onCompromised: () => {} }).catch(
    (cause: unknown) => {
      throw hasCode(cause, "ELOCKED") ? new SetupError(busy, { code: "locked", cause }) : cause;
    },
  );
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

const WRITING = {
  name: "write",
  waitMs: 60_000,
  busy: "Another command has been writing in this folder for a minute.",
};

/** Every write that depends on what is there, be it a free name or the history, happens in here, with its reading. */
export const whileWriting = <Result>(root: string, work: () => Result | Promise<Result>): Promise<Result> =>
  withLock(root, WRITING, work);
