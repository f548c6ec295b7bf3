import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { badFile, describeIssues, hasCode, messageOf } from "@ideasmith/protocol";
import type { z } from "zod";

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
    if (hasCode(cause, "ENOENT")) throw badFile(name, `${name} does not exist.`, { cause });
    if (hasCode(cause, "EISDIR")) throw badFile(name, `${name} is a folder, not a file.`, { cause });
    throw badFile(name, `${name} could not be read: ${messageOf(cause)}`, { cause });
  }
  if (size > limit.bytes) throw badFile(name, `${name} ${limit.exceeded}.`);
  return Buffer.concat(chunks);
}

/** Stops reading at the limit, so a huge or endless source is refused at once. */
export async function readText(source: Readable, name: string, limit: Limit): Promise<string> {
  const bytes = await bytesOf(source, name, limit);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw badFile(name, `${name} is not UTF-8 text.`, { hint: "Save it as plain text in UTF-8." });
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** `name` is the path as its user would give it, and `megabytes` the limit. */
export function readFile(root: string, name: string, megabytes = 50): Promise<string> {
  const limit = { bytes: megabytes * 1e6, exceeded: `is larger than ${megabytes} MB, the limit` };
  return readText(createReadStream(resolve(root, name)), name, limit);
}

export function jsonIn(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw badFile(name, `${name} is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

/** What a file holds, or a refusal that names the file and the field. */
export function conforming<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw badFile(name, `${name}: ${describeIssues(parsed.error)}.`);
  return parsed.data;
}
