/** What every writer and judge of a forge is aiming at. */
export const GOOD_BUSINESS = `The better business is the one that a seasoned adviser would bet on for this founder: the chance that it works, times how near it then takes them to what they want. Being small or safe earns nothing by itself, and nor does novelty, or a price that is only higher on paper. Ask five questions:
1. Will these very buyers pay this price, and keep paying, when they have the free alternative and the named rivals? The best proof is that they already pay as much for something like it, or can be shown several times the price in money gained.
2. How do buyers keep coming? The best channel already meets them at the moment of need, and has a reason to send them.
3. Is there a good margin, and is it simple to run? Every added service done by people, and any stock, licence, liability or dependence on a season counts against it.
4. Would this founder do it, and can they start now? It must serve the problem that they came with or the people whom they care about, and need no place, trade or contacts that they are not known to have. A version that fails this is of no use to them, however good a business it would be for someone else. Customers whom they already have are the cheapest growth.
5. Does it reach what this founder wants, in their time, by sums that hold? That takes accounts that are worth the trouble of winning, and growth that does not need the founder's hours.`;

export const KNOWLEDGE_RULE =
  "Use what you know of real rivals, precedents, prices and law, and name them. State as fact only what you are sure of, and invent no statistic. Give no web addresses.";

export const VERDICTS = `- "test": as it stands, it could give this founder what they want, and you would spend your own money to find out.
- "build": the evidence is already there, since people pay or have committed to, and there is room to grow.
- "small": it can work, but even if it goes well it stays clearly below what this founder wants.
- "drop": as it stands, it fails for a reason that is already known, so it should not be built.`;
