import { counted, isObject, listed, withoutContactDetails } from "@ideasmith/rubrics";
import { readFile } from "../input/read-text.ts";
import { SECRET_MARK, withoutSecrets } from "./secrets.ts";

/** Fields that name a thing, or hold a public page's own text. Changed, they would no longer match it. */
const NOT_PROSE = new Set(
  "id ideaId slug otherSlugs folderKey fingerprint url site repo feeds page pages origin retrievedAt copies reusable model judgeModel debateModel models".split(
    " ",
  ),
);

function mapProse<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapProse(item, change)) as Value;
  if (!isObject(value)) return value;
  const fields = Object.entries(value).map(([key, inner]) => [
    key,
    NOT_PROSE.has(key) ? inner : mapProse(inner, change),
  ]);
  return Object.fromEntries(fields);
}

const MARKS = {
  [SECRET_MARK]: ["key or password", "keys or passwords"],
  "[email]": ["e-mail address", "e-mail addresses"],
  "[address]": ["street address", "street addresses"],
  "[number]": ["phone or account number", "phone or account numbers"],
} as const;

/** Shorter than this, or with no digit, the value of a variable may be a word of the user's text. */
const isKey = (name: string, value: string): boolean =>
  /(key|token|secret|password)$/i.test(name) && value.length >= 10 && /\d/.test(value);

/** All that a user wrote passes through here before it is stored in a run or sent to a model. */
export class PrivacyGate {
  readonly root: string;
  /** The files of which a model gets something. */
  readonly files = new Set<string>();
  readonly #env: Record<string, string | undefined>;
  readonly #keys: string[];
  readonly #removed = new Map<string, number>();

  /** The keys in `env` are removed whatever their form. */
  constructor(root: string, env: Record<string, string | undefined> = {}) {
    this.root = root;
    this.#env = env;
    this.#keys = Object.entries(env).flatMap(([name, value = ""]) => (isKey(name, value.trim()) ? value.trim() : []));
  }

  /** One for files that may turn out not to be sent. */
  another(): PrivacyGate {
    return new PrivacyGate(this.root, this.#env);
  }

  /** What `parse` takes from the file, screened. It should cut nothing short, as half a key is no longer known for one. */
  async read<Value>(name: string, parse: (text: string) => Value): Promise<Value> {
    const value = await this.screen(parse(await readFile(this.root, name)));
    this.files.add(name);
    return value;
  }

  /** The value, with a mark in place of each secret and contact detail in its texts. */
  async screen<Value>(value: Value): Promise<Value> {
    const texts = new Set<string>();
    mapProse(value, (text) => {
      texts.add(text);
      return text;
    });
    const withoutKeys = (text: string): string =>
      this.#keys.reduce((rest, key) => rest.replaceAll(key, SECRET_MARK), text);
    const screened = (await withoutSecrets([...texts].map(withoutKeys))).map(withoutContactDetails);
    const changed = new Map<string, string>();
    for (const [index, text] of [...texts].entries()) {
      const after = screened[index] ?? "";
      if (after === text) continue;
      changed.set(text, after);
      for (const mark of Object.keys(MARKS)) {
        this.#removed.set(mark, (this.#removed.get(mark) ?? 0) + after.split(mark).length - text.split(mark).length);
      }
    }
    return changed.size > 0 ? mapProse(value, (text) => changed.get(text) ?? text) : value;
  }

  /** As in "1 key or password and 2 e-mail addresses". Empty where nothing was taken out. */
  get removed(): string {
    return listed(
      Object.entries(MARKS).flatMap(([mark, [one, many]]) => {
        const count = this.#removed.get(mark) ?? 0;
        return count > 0 ? counted(count, one, many) : [];
      }),
    );
  }

  /** Counts what has passed through the other gate as having passed through this one. */
  include(other: PrivacyGate): void {
    for (const name of other.files) this.files.add(name);
    for (const [mark, count] of other.#removed) this.#removed.set(mark, (this.#removed.get(mark) ?? 0) + count);
  }
}

/** For text that comes from no file of the user's, such as a customer's issue or a server's error. */
export const screened = <Value>(value: Value): Promise<Value> => new PrivacyGate("").screen(value);
