import { closeSync, fdatasync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { hasCode, keyOf, parseRecord, type RunRecord } from "@ideasmith/protocol";

const NEWLINE = 0x0a;
const sync = promisify(fdatasync);

/** Each line ends in a checksum of its record, so that a changed byte shows even where the JSON stays valid. */
const checksumOf = (json: string): string => crc32(json).toString(16).padStart(8, "0");
const lineOf = (json: string): string => `${json.slice(0, -1)},"crc":"${checksumOf(json)}"}`;

function isAltered(line: string): boolean {
  const stated = /,"crc":"(.{8})"\}\r?$/.exec(line.slice(-20));
  return stated !== null && stated[1] !== checksumOf(`${line.slice(0, -stated[0].length)}}`);
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/**
 * One run as JSON lines. Any process may append, and the first line under a key is the one that counts,
 * so writers need no lock between them. Nothing is ever rewritten: a damaged line stays, and is passed over.
 */
export class JournalFile {
  readonly records = new Map<string, RunRecord>();
  /** The lines that are torn, or not as they were written. */
  readonly damage: string[] = [];
  readonly #path: string;
  readonly #onRecord: (record: RunRecord) => void;
  #bytesRead = 0;
  #linesRead = 0;
  #endsMidLine = false;

  constructor(path: string, onRecord: (record: RunRecord) => void = () => {}) {
    this.#path = path;
    this.#onRecord = onRecord;
  }

  /** Reads what has been appended since the last call. */
  catchUp(): this {
    let rest = this.#unread();
    for (let end = rest.indexOf(NEWLINE); end !== -1; end = rest.indexOf(NEWLINE)) {
      if (!this.#take(rest.subarray(0, end))) this.damage.push(this.#place);
      this.#bytesRead += end + 1;
      this.#linesRead += 1;
      rest = rest.subarray(end + 1);
    }
    this.#endsMidLine = rest.length > 0;
    // Another process may be in the middle of writing it, so it is no damage yet.
    if (this.#endsMidLine) this.#take(rest);
    return this;
  }

  async append(record: RunRecord): Promise<boolean> {
    const key = keyOf(record);
    if (this.catchUp().records.has(key)) return false;
    const json = JSON.stringify(record);
    const descriptor = openSync(this.#path, "a");
    try {
      writeFileSync(descriptor, `${this.#endsMidLine ? "\n" : ""}${lineOf(json)}\n`);
      await sync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    return JSON.stringify(this.catchUp().records.get(key)) === json;
  }

  get #place(): string {
    return `Line ${this.#linesRead + 1} of ${this.#path}`;
  }

  /** Says whether the line is sound. */
  #take(bytes: Uint8Array): boolean {
    const line = new TextDecoder().decode(bytes);
    const value = parsed(line);
    if (value === undefined) return line.trim() === "";
    if (isAltered(line)) return false;
    const record = parseRecord(value, this.#place);
    const key = keyOf(record);
    if (!this.records.has(key)) {
      this.records.set(key, record);
      this.#onRecord(record);
    }
    return true;
  }

  #unread(): Buffer {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.#path, "r");
      const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - this.#bytesRead));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, this.#bytesRead));
    } catch (error) {
      if (hasCode(error, "ENOENT")) return Buffer.alloc(0);
      throw error;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
