/** What every writer and judge of a forge is aiming at. */
export const GOOD_BUSINESS = `A good business for this founder is the one with the best odds of giving them what they want, from what they have. Look for a buyer who already spends real money on the problem, again and again; a channel that this founder can really use; a margin after every cost; and growth that does not need more of their own hours. Their skills, contacts, cash, time and country count for much. Being small or safe earns nothing by itself, and nor does being big on paper.`;

export const KNOWLEDGE_RULE =
  "Use what you know of real rivals, precedents, prices and law, and name them. State as fact only what you are sure of, and invent no statistic. Give no web addresses.";

export const VERDICTS = `- "test": it could give this founder what they want, and a cheap test would tell.
- "build": the evidence is already there, since people pay or have committed to.
- "small": it can work, but at its likely best it stays below what this founder wants.
- "drop": it fails for a reason that is already known, so even a test is a waste. Walk away.`;
