import { isUtf8 } from "node:buffer";
import type { Readable } from "node:stream";
import { hasCode, InputError, messageOf } from "@ideasmith/protocol";

export interface Limit {
  bytes: number;
  /** Completes "NAME …" in the refusal. */
  exceeded: string;
}

async function bytesOf(source: Readable, name: string, limit: Limit): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of source as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > limit.bytes) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    if (hasCode(cause, "ENOENT")) throw new InputError(`${name} does not exist.`, { cause });
    if (hasCode(cause, "EISDIR")) throw new InputError(`${name} is a folder, not a file.`, { cause });
    throw new InputError(`${name} could not be read: ${messageOf(cause)}`, { cause });
  }
  if (size > limit.bytes) throw new InputError(`${name} ${limit.exceeded}.`);
  return Buffer.concat(chunks);
}

/** Stops reading at the limit, so a huge or endless source is refused at once. */
export async function readText(source: Readable, name: string, limit: Limit): Promise<string> {
  const bytes = await bytesOf(source, name, limit);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new InputError(`${name} is not UTF-8 text.`, { hint: "Save it as plain text in UTF-8." });
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}
