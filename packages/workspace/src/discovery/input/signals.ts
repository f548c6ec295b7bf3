import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Customers, Passage } from "@ideasmith/protocol";
import { counted, cutTo, distinct, oneLine, sentencesAbout, withoutPersonalDetails } from "@ideasmith/rubrics";
import { readFile } from "../../input/read-text.ts";
import type { PrivacyGate } from "../../privacy/gate.ts";
import { commonWordsIn, isLowerCaseWord, Names } from "../../privacy/names.ts";
import type { ExportPlace } from "./config.ts";
import type { DiscoveryConfig } from "./config-schema.ts";
import { type ExportContents, exportIn, type Metric, type Voice } from "./export-file.ts";
import { sampleOf } from "./themes.ts";

const MOST_METRICS = 25;
const SENTENCES_OF_A_VOICE = 4;
/** Far more than those sentences, so that a key which is cut short here is in none of them. */
const LONGEST_VOICE = 12_000;
const EXPORT = /\.(csv|tsv|json|jsonl|ndjson)$/i;
/** What a Slack export holds beside its messages, and what an open spreadsheet or a file browser leaves behind. */
const NO_EXPORT = /(^|[\\/])([.~]|(users|channels|integration_logs)\.json$)/;

function filesAt(root: string, path: string): { files: string[]; others: string[] } {
  const found = statSync(resolve(root, path), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return { files: found ? [path] : [], others: [] };
  const names = readdirSync(resolve(root, path), { recursive: true, encoding: "utf8" })
    .filter((name) => !NO_EXPORT.test(name))
    .sort();
  const matching = (pattern: RegExp): string[] =>
    names.filter((name) => pattern.test(name)).map((name) => join(path, name));
  return { files: matching(EXPORT), others: matching(/\.(xlsx?|ods|numbers|zip)$/i) };
}

/** Reads each export once, however many products share it. */
export class Exports {
  readonly #files = new Map<string, ExportContents>();
  readonly notes: string[] = [];
  readonly #gate: PrivacyGate;
  readonly #config: DiscoveryConfig;
  readonly #retrievedAt: string;

  constructor(gate: PrivacyGate, config: DiscoveryConfig, now: Date) {
    this.#gate = gate;
    this.#config = config;
    this.#retrievedAt = now.toISOString();
  }

  async digestOf(places: readonly ExportPlace[]): Promise<Pick<Customers, "signals" | "counts">> {
    const contents = new Set<ExportContents>();
    for (const { channel, path, ofUsage } of places) {
      const { files, others } = filesAt(this.#gate.root, path);
      if (files.length === 0)
        this.notes.push(`The channel ${channel} is enabled, but there is no CSV or JSON export at ${path}.`);
      this.notes.push(...others.map((name) => `${name} was not read. Save it as CSV.`));
      for (const name of files) contents.add(await this.#read(name, ofUsage));
    }
    const all = [...contents].flatMap(({ voices }) => voices);
    const metrics = distinct(
      [...contents].flatMap((content) => content.metrics),
      ({ name }) => name.toLowerCase(),
    );
    if (metrics.length > MOST_METRICS)
      this.notes.push(`Only the first ${MOST_METRICS} of ${metrics.length} metrics were read.`);
    const { voices, themes } = sampleOf(all);
    const whole = `${counted(all.length, "entry", "entries")} by ${counted(new Set(all.map(({ author }) => author)).size, "author")}`;
    if (voices.length < all.length)
      this.notes.push(
        `The exports hold ${whole}. A sample of ${voices.length} was read, from the commonest themes and the newest.`,
      );
    const heard = await this.#withoutPeople(voices, all);
    const said = heard.map(({ text }) => text.toLowerCase()).join("\n");
    // A common word that is gone from every text of the sample was a name or a secret.
    const tallies = themes.flatMap(({ word, authors }) =>
      said.includes(word) ? `${authors} of them use the word "${word}".` : [],
    );
    return {
      signals: [
        ...heard.map((voice) => this.#ofVoice(voice)),
        ...(await this.#gate.screen(metrics.slice(0, MOST_METRICS))).map((metric) => this.#ofMetric(metric)),
      ],
      counts: voices.length < all.length ? [`This is a sample from ${whole}.`, ...tallies] : [],
    };
  }

  async #read(name: string, ofUsage: boolean): Promise<ExportContents> {
    const known = this.#files.get(name);
    if (known) return known;
    const content = exportIn(await readFile(this.#gate.root, name), name, ofUsage, this.#config);
    this.#files.set(name, content);
    this.notes.push(...content.notes);
    if (content.voices.length + content.metrics.length > 0) this.#gate.files.add(name);
    return content;
  }

  /** Any row may name anyone in the table, so the names come from all rows. */
  async #withoutPeople(sample: Voice[], all: Voice[]): Promise<Voice[]> {
    const everyone = new Names(
      all.flatMap(({ people }) => people),
      all.flatMap(({ others }) => others),
    );
    const said = await this.#gate.screen(
      sample.map(({ question, text, money }) => [question, cutTo(text, LONGEST_VOICE), money]),
    );
    const isCommon = commonWordsIn(
      sample.map(({ people }, index) => new Names(people).remove(said[index]?.[1] ?? "", () => true)),
    );
    // A row's own name goes in any letter case. A lone word of another row's name goes unless it reads as an ordinary word.
    const mayBeOwn = (word: string): boolean => !(isLowerCaseWord(word) && isCommon(word));
    const mayBeOther = (word: string): boolean => !isLowerCaseWord(word) && !isCommon(word);
    return sample.map((voice, index) => {
      const [person, company] = [new Names(voice.people), new Names(voice.others)];
      const [question = "", text = "", money = ""] = (said[index] ?? [])
        .map((part) => everyone.remove(withoutPersonalDetails(part), mayBeOther))
        .map((part) => company.remove(person.remove(part, mayBeOwn), mayBeOther));
      return { ...voice, question, text, money };
    });
  }

  #signal(kind: Passage["kind"], origin: string, { place, day }: Voice | Metric, sentences: string[]): Passage {
    return {
      url: null,
      title: place,
      publishedAt: day,
      retrievedAt: this.#retrievedAt,
      kind,
      origin,
      secondHand: false,
      sentences,
    };
  }

  #ofVoice(voice: Voice): Passage {
    const { author, question, text, money } = voice;
    const said = sentencesAbout(text, "", SENTENCES_OF_A_VOICE);
    const pseudonym = `customer:${createHash("sha256").update(author).digest("hex").slice(0, 10)}`;
    const sentences = [cutTo(oneLine(question), 200), ...said, cutTo(oneLine(money), 100)].filter(Boolean);
    return this.#signal(money ? "revenue" : "feedback", pseudonym, voice, sentences);
  }

  #ofMetric(metric: Metric): Passage {
    const name = cutTo(withoutPersonalDetails(metric.name), 100);
    return this.#signal(
      "analytics",
      `metric:${name.toLowerCase()}`,
      metric,
      metric.readings.map((reading) => cutTo(oneLine(reading.replace(metric.name, name)), 400)),
    );
  }
}
