import type { Translation } from "@ideasmith/protocol";

/** All that code writes in the assessment and the memo. For another language, a model translates these. */
export const PHRASES = {
  test: "Worth a test.",
  build: "Build it.",
  small: "It can work, but stays small.",
  drop: "Walk away.",
  asGiven: "Your idea as given",
  best: "The best version",
  bestPivot: "The best version (a pivot)",
  assumed: "Assumed about you",
  diagnosis: "The diagnosis",
  scored: "It scored your idea {score} of 100.",

  firstLook: "A first assessment",
  killers: "What could kill it",
  sums: "Rough sums",
  freeAlternative: "The free alternative",
  worthKeeping: "Worth keeping",
  firstAnswer: "The adviser's whole answer",
  recalled: "recalled",
  contradicted: "a source says otherwise",

  revised: "The first assessment said “{verdict}” The work since has changed that.",
  unchanged: "No other version beat your own.",
  answered: "Your objection is answered",
  partly: "Your objection is partly answered",
  open: "Your objection stands",
  keepsIntent: "If you keep to your own idea",

  numbers: "The numbers",
  noBusiness: "This is not a business, so there are no sums.",
  price: "price of a sale",
  salesPerYear: "sales a year to one customer",
  costPerSale: "cost of a sale",
  costToWin: "cost of winning a customer",
  yearsKept: "years that a customer stays",
  fixedCosts: "fixed costs a year",
  reachable: "customers within reach",
  needed: "Each customer nets {netPerYear} a year, so it takes {customersNeeded} to cover the fixed costs.",
  noMargin: "A sale brings in no more than it costs, so no number of customers is enough.",
  noSales: "Nothing is sold, so no number of customers is enough.",
  neverRepaid: "A customer never repays the cost of winning them, so no number of customers is enough.",
  likely: "The likely number of customers, {reachable}, would bring {revenuePerYear} in yearly sales and {result}.",
  profit: "a profit of {amount}",
  loss: "a shortfall of {amount}",
  deciding: "The sums depend most on the {input}.",
  atEnds: "With {low}, the year ends in {atLow}. With {high}, it ends in {atHigh}.",
  breakEven: "It breaks even at {breakEven}.",
  noBreakEven: "No value of it alone breaks even.",
  allGuesses: "All are estimates.",
  someGuesses: "These are estimates, except for: {inputs}.",

  market: "Rivals and risks",
  risk: "Risk",
  next: "What to do now",
  nextIfDropped: "If you still want to try",
  firstCheck: "In two days",
  thenTest: "Then test",
  decide: "Decide",
  lines: "Ask {planned}, and count {counts}. Go on at {pass} or more, and stop at {stop} or fewer.",
  effort: "Allow {days} days and {cost}.",
  stopIf: "Of {planned} asked, {stop} or fewer give {counts}.",
  others: "Other directions",

  smallModel: "This came from a small model. Do not decide anything on it.",
  noResearch: "The research found nothing, so no fact here has been checked.",
  notCompared: "The comparison with your own idea failed, so this version may be no better.",
  fallsShort: "At their likely values the sums fall short of the fixed costs, which include any income that you need.",
  wrongSum: "A sum in this memo does not add up, so check its figures.",
  noMemo: "The last step failed, so the best version has no verdict.",
  unchecked: "A fact with no source is recalled, and not checked.",
  sources: "Sources",
  thisMemo: "This memo",
  inFull: "In full",
  run: "Run {runId}, on {date}. Calls: {calls}. Cost: {cost}.",
} as const;

export type PhraseKey = keyof typeof PHRASES;

const MARKER = /\{(\w+)\}/g;

/** The names in braces, each once. */
export const markersIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(MARKER), ([, name = ""]) => name)),
];

export const fillMarkers = (text: string, values: Partial<Record<string, string | number>>): string =>
  text.replace(MARKER, (marker, name: string) => (Object.hasOwn(values, name) ? String(values[name]) : marker));

export type Say = (key: PhraseKey, values?: Parameters<typeof fillMarkers>[1]) => string;

export const speaking =
  (translation: Translation | undefined): Say =>
  (key, values = {}) =>
    fillMarkers(translation?.phrases[key] ?? PHRASES[key], values);

export const isEnglish = (language: string): boolean => /^en(-|$)|\benglish\b/i.test(language);
