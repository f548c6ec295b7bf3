import { randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf, SetupError } from "@ideasmith/protocol";

export const writeFailed = (file: string, cause: unknown): SetupError =>
  new SetupError(`${file} could not be written: ${messageOf(cause)}`, {
    code: "write-failed",
    file,
    hint: "Check that the disk has room, and that you may write there.",
    cause,
  });

/**
 * A reader, a crash or a full disk finds the old text or the new, and never a part.
 * write-file-atomic would not do: it takes a short write for a whole one.
 */
export function replaceFile(root: string, name: string, content: string | Buffer): void {
  const given = resolve(root, name);
  const path = existsSync(given) ? realpathSync(given) : given;
  const temporary = join(dirname(path), `.ideasmith-${randomBytes(6).toString("hex")}.tmp`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { mode: statSync(path, { throwIfNoEntry: false })?.mode, flush: true });
    renameSync(temporary, path);
  } catch (cause) {
    if (existsSync(temporary)) rmSync(temporary);
    throw writeFailed(name, cause);
  }
}

/** Says whether it wrote the file. One that exists is left alone, so a reader's own notes in it are safe. */
export function writeIfMissing(root: string, name: string, content: () => string): boolean {
  if (existsSync(resolve(root, name))) return false;
  replaceFile(root, name, content());
  return true;
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const FRONT_MATTER = /^(?:\xef\xbb\xbf)?---\r?\n[\s\S]*?\n---/;

/** Changes the `status` in the front matter of a brief or a handover, if there is one, and no other byte of it. */
export function rewriteStatus(root: string, name: string, status: string): void {
  if (!existsSync(resolve(root, name))) return;
  const before = readFileSync(resolve(root, name), "latin1");
  const after = before.replace(FRONT_MATTER, (matter) =>
    matter.replace(/^status: *["']?\w+["']?/m, `status: ${status}`),
  );
  if (after !== before) replaceFile(root, name, Buffer.from(after, "latin1"));
}
