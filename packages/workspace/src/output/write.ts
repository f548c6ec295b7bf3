import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** A reader, or a crash, finds the old text or the new, and never a part. */
export function replaceFile(root: string, name: string, content: string | Buffer): void {
  mkdirSync(dirname(resolve(root, name)), { recursive: true });
  writeFileAtomic.sync(resolve(root, name), content);
}

/** Says whether it wrote the file. One that exists is left alone, so a reader's own notes in it are safe. */
export function writeIfMissing(root: string, name: string, content: () => string): boolean {
  if (existsSync(resolve(root, name))) return false;
  replaceFile(root, name, content());
  return true;
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Changes the `status` in a file's front matter, if the file exists, and no other byte of it. */
export function rewriteStatus(root: string, name: string, status: string): void {
  if (!existsSync(resolve(root, name))) return;
  const before = readFileSync(resolve(root, name), "latin1");
  const after = before.replace(/^status: *["']?\w+["']?/m, `status: ${status}`);
  if (after !== before) replaceFile(root, name, Buffer.from(after, "latin1"));
}
