import { Dimension, type Dossier, type Lane } from "@ideasmith/protocol";
import { recordFor } from "../lists.ts";

interface Meaning {
  name: string;
  /** In hundredths. */
  weight: number;
  /** In the idea's folder. Research is saved under the first. */
  files: string[];
  /** What would have to be found out. */
  asks: string;
  usualFailure: Record<Lane, string>;
}

export const DIMENSIONS: Record<Dimension, Meaning> = {
  demand: {
    name: "demand",
    weight: 20,
    files: ["desire_scores.json"],
    asks: "Who has this problem, how often does it hurt, and what do they already do or pay to be rid of it?",
    usualFailure: {
      b2c: "People install it out of curiosity and are gone in a week, because the problem never hurt.",
      b2b: "Buyers see the problem coming but do not have it today. It is a year and a half early, and is lost at the first renewal.",
    },
  },
  competition: {
    name: "competition",
    weight: 10,
    files: ["competitors.json"],
    asks: "Which products already serve this need, how strong are they, and what do their users miss?",
    usualFailure: {
      b2c: "A huge incumbent copies the one difference in a release.",
      b2b: "A funded neighbour that already has the buyer adds it in a quarter.",
    },
  },
  monetization: {
    name: "monetization",
    weight: 20,
    files: ["pricing.json", "cac.json", "market_size.json"],
    asks: "What do these people pay for such things, what does it cost to win one, and how many are there?",
    usualFailure: {
      b2c: "The free tier suffices, under 2% pay, and acquisition is never repaid.",
      b2b: "Free tools set the price at zero, and no budget line appears.",
    },
  },
  distribution: {
    name: "distribution",
    weight: 20,
    files: ["distribution.json"],
    asks: "Where can these people be reached again and again, and which channels have worked or failed for similar products?",
    usualFailure: {
      b2c: "The single working channel dries up after a few thousand installs.",
      b2b: "The founder's contacts end at 20 to 30 customers, and nothing else ramps in time.",
    },
  },
  retention: {
    name: "retention",
    weight: 15,
    files: ["retention.json"],
    asks: "How often does the need return, and do people stay with similar products or leave them, and why?",
    usualFailure: {
      b2c: "Nothing prompts a return, and under 5% remain at day 30.",
      b2b: "Customers go out of business, however good the product.",
    },
  },
  founder_market_fit: {
    name: "founder fit",
    weight: 15,
    files: ["user_profile.md"],
    asks: "What can the founder build, whom can they reach, and how much time and money have they?",
    usualFailure: {
      b2c: "The founder cannot make what the channel needs.",
      b2b: "The sale needs access that the founder lacks.",
    },
  },
};

/** Nothing about the founder is ever sent to a search. */
export const RESEARCHABLE: Dimension[] = Dimension.options.filter((dimension) => dimension !== "founder_market_fit");

export function forEachDimension<Value>(valueFor: (dimension: Dimension) => Value): Record<Dimension, Value> {
  return recordFor(Dimension.options, valueFor);
}

export const EMPTY_DOSSIER: Dossier = {
  slug: null,
  folderKey: null,
  lane: null,
  scores: null,
  rationale: {},
  grounds: {},
  insights: null,
  findings: [],
  warnings: [],
};

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

const SPELLINGS = new Map<string, Dimension>([
  ...Dimension.options.map((dimension): [string, Dimension] => [lettersOf(dimension), dimension]),
  ["founderfit", "founder_market_fit"],
  ["monetisation", "monetization"],
]);

/** "Demand", "Founder-Market Fit" and `founder_fit` are all known. */
export const dimensionNamed = (name: string): Dimension | undefined => SPELLINGS.get(lettersOf(name));
