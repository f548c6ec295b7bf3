const DETAILS: [RegExp, string][] = [
  [/[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,5}/gu, "[email]"],
  // Nine digits or more, so that dates and prices stay.
  [/(?<![\w$€£])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ ()./-]{0,2}\d){8,18}(?!\w)/g, "[number]"],
  [/(?<![\w/])@[A-Za-z][\w-]{1,38}(?![\w/-])/g, "[user]"],
];

const SHORTEST_NAME = 3;

/** Takes out addresses, phone and card numbers and handles, and each of `names` where it stands as a word. */
export function withoutPersonalDetails(text: string, names: ReadonlySet<string> = new Set()): string {
  const rest = DETAILS.reduce((left, [detail, mark]) => left.replace(detail, mark), text);
  return rest.replace(/[\p{L}\p{M}\p{N}_]+/gu, (word) =>
    word.length >= SHORTEST_NAME && names.has(word) ? "[name]" : word,
  );
}
