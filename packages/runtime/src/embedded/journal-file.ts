import { closeSync, fdatasync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { hasCode, keyOf, parseRecord, type RunRecord } from "@ideasmith/protocol";

const NEWLINE = 0x0a;
const sync = promisify(fdatasync);

/** A record is a JSON object, and no part of one is valid JSON. So whatever fails to parse is a torn write. */
function wholeOrTorn(line: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(line));
  } catch {
    return undefined;
  }
}

/**
 * One run as JSON lines. Any process may append, and the first line under a key is the one that counts,
 * so writers need no lock between them. Nothing is ever rewritten: a torn line stays, and is passed over.
 */
export class JournalFile {
  readonly records = new Map<string, RunRecord>();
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
      this.#take(rest.subarray(0, end));
      this.#bytesRead += end + 1;
      this.#linesRead += 1;
      rest = rest.subarray(end + 1);
    }
    this.#endsMidLine = rest.length > 0;
    if (this.#endsMidLine) this.#take(rest);
    return this;
  }

  async append(record: RunRecord): Promise<boolean> {
    const key = keyOf(record);
    if (this.catchUp().records.has(key)) return false;
    const line = JSON.stringify(record);
    const descriptor = openSync(this.#path, "a");
    try {
      writeFileSync(descriptor, `${this.#endsMidLine ? "\n" : ""}${line}\n`);
      await sync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    return JSON.stringify(this.catchUp().records.get(key)) === line;
  }

  #take(line: Uint8Array): void {
    const value = wholeOrTorn(line);
    if (value === undefined) return;
    const record = parseRecord(value, `Line ${this.#linesRead + 1} of ${this.#path}`);
    const key = keyOf(record);
    if (this.records.has(key)) return;
    this.records.set(key, record);
    this.#onRecord(record);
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
