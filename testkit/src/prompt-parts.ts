/** What stands in a prompt's data tag of this name. */
export function dataIn(prompt: string, name: string): string {
  return prompt.split(`<data name="${name}">\n`)[1]?.split("\n</data>")[0] ?? "";
}

/** The numbers of the items in a data tag, or of those that match. */
export function numbersIn(prompt: string, name: string, matching = /./): number[] {
  return Array.from(dataIn(prompt, name).matchAll(/^\[(\d+)\] (.*)$/gm)).flatMap(([, n, text = ""]) =>
    matching.test(text) ? [Number(n)] : [],
  );
}

export function forEachIn(prompt: string, name: string, value: () => unknown): Record<number, unknown> {
  return Object.fromEntries(numbersIn(prompt, name).map((n) => [n, value()]));
}

export function listFor(prompt: string, name: string, fields: (number: number) => object): object[] {
  return numbersIn(prompt, name).map((number) => ({ number, ...fields(number) }));
}
