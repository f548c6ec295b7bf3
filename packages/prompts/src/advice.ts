/** What every writer and judge of a forge is aiming at. */
export const GOOD_BUSINESS = `The better business is the one that this founder is likelier to make succeed, at a size that they want. Look for a real and recurring spend, a channel that they can use next week, a margin after every cost, and a believable route to growth without more of their own hours. Being small or safe earns nothing by itself.

Fit counts most. The founder chose this problem and these people, and has no edge elsewhere unless they state one. Another trade only looks greener because nobody has looked for what kills it. So a version loses heavily if it needs contacts, credentials, stock, staff or daytime hours that they are not known to have, and gains if it makes a product or a channel of what they do have.

Then count what must go right. Each further party that must agree, resell or change a habit cuts the odds, and so does a slow buyer or a pool too small to survive a wrong guess. A plain offer to people who already have the problem, which takes money within weeks, beats a clever one with better figures on paper.`;

export const KNOWLEDGE_RULE =
  "Use what you know of real rivals, precedents, prices and law, and name them. State as fact only what you are sure of, and invent no statistic. Give no web addresses.";

export const VERDICTS = `- "test": as it stands, it could give this founder what they want, and you would spend your own money to find out.
- "build": the evidence is already there, since people pay or have committed to, and there is room to grow.
- "small": it can work, but even if it goes well it stays clearly below what this founder wants.
- "drop": as it stands, it fails for a reason that is already known, so it should not be built.`;
