import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Entry, Id, stamped } from "@ideasmith/protocol";
import type { Follower, Journal } from "../journal.ts";
import { JournalFile } from "./journal-file.ts";

const EXTENSION = ".jsonl";

/** How soon a follower sees what another process wrote. Its own process's records reach it at once. */
const POLL_MS = 200;

interface Followed {
  file: JournalFile;
  followers: Set<Follower>;
}

/** A folder with one file for each run. */
export class FileJournal implements Journal {
  readonly #folder: string;
  readonly #makeFolder: () => void;
  readonly #followed = new Map<string, Followed>();

  constructor(folder: string, makeFolder: () => void) {
    this.#folder = folder;
    this.#makeFolder = makeFolder;
  }

  async record(runId: string, entry: Entry): Promise<boolean> {
    this.#makeFolder();
    return this.#fileOf(runId).append(stamped(entry, new Date()));
  }

  async has(runId: string, key: string): Promise<boolean> {
    return this.#fileOf(runId).catchUp().records.has(key);
  }

  async follow(runId: string, follower: Follower): Promise<() => void> {
    const followed = this.#followed.get(runId) ?? this.#open(runId);
    const { file, followers } = followed;
    for (const record of file.catchUp().records.values()) follower.onRecord(record);
    for (const place of file.damage) follower.onDamage?.(place);
    followers.add(follower);
    this.#followed.set(runId, followed);

    const poll = setInterval(() => {
      try {
        file.catchUp();
      } catch (error) {
        follower.onError(error);
      }
    }, POLL_MS);
    return () => {
      clearInterval(poll);
      if (followers.delete(follower) && followers.size === 0) this.#followed.delete(runId);
    };
  }

  async list(): Promise<string[]> {
    if (!existsSync(this.#folder)) return [];
    return readdirSync(this.#folder)
      .filter((name) => name.endsWith(EXTENSION))
      .map((name) => basename(name, EXTENSION))
      .filter((id) => Id.safeParse(id).success)
      .map((id) => ({ id, born: statSync(this.#pathOf(id)).birthtimeMs }))
      .sort((first, second) => second.born - first.born || second.id.localeCompare(first.id))
      .map(({ id }) => id);
  }

  async remove(runId: string): Promise<void> {
    rmSync(this.#pathOf(runId), { force: true });
  }

  #pathOf(runId: string): string {
    return join(this.#folder, Id.parse(runId) + EXTENSION);
  }

  #open(runId: string): Followed {
    const followers = new Set<Follower>();
    const file = new JournalFile(this.#pathOf(runId), (record) => {
      for (const follower of followers) follower.onRecord(record);
    });
    return { file, followers };
  }

  /** Only a run that is being followed stays in memory. */
  #fileOf(runId: string): JournalFile {
    return (this.#followed.get(runId) ?? this.#open(runId)).file;
  }
}
