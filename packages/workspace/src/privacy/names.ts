import anyAscii from "any-ascii";

const MARK = "[name]";
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** In these scripts no space parts a name from the next word, or from its particle. */
const UNSPACED_SIGN = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
const UNSPACED = new RegExp(`${UNSPACED_SIGN}+`, "gu");
const MARK_OR_SPACED_WORD = new RegExp(String.raw`\[\w+\]|(?:(?!${UNSPACED_SIGN})[\p{L}\p{M}\p{N}])+`, "gu");
const MOST_WORDS = 4;
/** A word that this many texts have in lower case is a word of the language, whoever is also called so. */
const COMMON = 3;

/** The same for a name in any letter case, with or without accents, and in Latin, Greek or Cyrillic letters. */
const keyOf = (word: string): string =>
  anyAscii(word)
    .toLowerCase()
    .replace(/([aou])e/g, "$1");

const wordsIn = (name: string): string[] =>
  (name.replace(/@.*/, "").replace(UNSPACED, " ").match(WORD) ?? []).map(keyOf);

/** The names in the cells of some rows. */
export class Names {
  readonly #whole = new Set<string>();
  readonly #parts = new Set<string>();
  readonly #unspaced = new Set<string>();

  constructor(people: Iterable<string>, companies: Iterable<string> = []) {
    for (const name of new Set(companies)) this.#addWhole(name);
    for (const name of new Set(people)) {
      this.#addWhole(name);
      for (const word of wordsIn(name)) if (/[a-z]/.test(word) && word.length > 1) this.#parts.add(word);
      // A family name is the first two of four signs, and a given name the last two of three.
      for (const run of name.match(UNSPACED) ?? []) {
        if (run.length > 2 && run.length < 6) this.#unspaced.add(run.slice(0, 2)).add(run.slice(-2));
      }
    }
  }

  #addWhole(name: string): void {
    const words = wordsIn(name);
    if (words.length > 1 && /[a-z]/.test(words.join(""))) this.#whole.add(words.slice(0, MOST_WORDS).join(" "));
    for (const run of name.match(UNSPACED) ?? []) if (run.length > 1) this.#unspaced.add(run);
  }

  /** A whole name always goes. One word of a name goes where `mayBeName` says so. */
  remove(text: string, mayBeName: (word: string) => boolean): string {
    const spaced = text.replace(UNSPACED, (run) => this.#withoutUnspaced(run));
    const words = Array.from(spaced.matchAll(MARK_OR_SPACED_WORD));
    const keys = words.map(([word]) => (word.startsWith("[") ? "" : keyOf(word)));
    let [kept, from] = ["", 0];
    for (const [at, { 0: word, index }] of words.entries()) {
      if (index < from) continue;
      const length = [4, 3, 2].find((n) => at + n <= keys.length && this.#whole.has(keys.slice(at, at + n).join(" ")));
      if (!length && !(this.#isPart(word, keys[at] ?? "") && mayBeName(word))) continue;
      const last = words[at + (length ?? 1) - 1];
      kept += spaced.slice(from, index) + MARK;
      from = last ? last.index + last[0].length : index;
    }
    return kept + spaced.slice(from);
  }

  /** Outside the Latin script, a name may have the ending of its case. */
  #isPart(word: string, key: string): boolean {
    if (key.length < 3) return this.#parts.has(key) && /^\p{Lu}\p{Ll}$/u.test(word);
    const stems = /\p{sc=Latin}/u.test(word) ? [] : [key.slice(0, -1), key.slice(0, -2), `${key.slice(0, -1)}a`];
    return this.#parts.has(key) || stems.some((stem) => stem.length > 3 && this.#parts.has(stem));
  }

  #withoutUnspaced(run: string): string {
    if (this.#unspaced.size === 0) return run;
    let kept = "";
    for (let at = 0; at < run.length; ) {
      let length = Math.min(20, run.length - at);
      while (length > 1 && !this.#unspaced.has(run.slice(at, at + length))) length--;
      kept += length > 1 ? MARK : run.charAt(at);
      at += length;
    }
    return kept;
  }
}

/** Whether a word is one of the language's own, since several of the texts have it in lower case. */
export function commonWordsIn(texts: readonly string[]): (word: string) => boolean {
  const uses = new Map<string, number>();
  for (const text of texts) {
    for (const word of new Set(text.match(WORD))) if (/\p{Ll}/u.test(word)) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  return (word) => (uses.get(word.toLowerCase()) ?? 0) >= COMMON;
}

export const isLowerCaseWord = (word: string): boolean => /^\p{Ll}[\p{Ll}\p{M}]*$/u.test(word);
