import MiniSearch from "minisearch";
import { termsOf } from "../text/terms.ts";

/** One shared word is chance. */
const FEWEST_SHARED = 2;

/** A text index that finds the few items worth a judge's look. */
export class Shortlist<Item> {
  readonly #items: Item[] = [];
  readonly #index = new MiniSearch<{ id: number; text: string }>({ fields: ["text"], tokenize: termsOf });

  add(item: Item, text: string): void {
    this.#index.add({ id: this.#items.push(item) - 1, text });
  }

  nearest(text: string, most: number): Item[] {
    return this.#index
      .search(text, { filter: ({ terms }) => terms.length >= FEWEST_SHARED })
      .slice(0, most)
      .flatMap(({ id }) => this.#items[id] ?? []);
  }
}
