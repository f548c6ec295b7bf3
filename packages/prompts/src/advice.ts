/** What every writer and judge of a forge is aiming at. */
export const GOOD_BUSINESS = `The better business is the one that gives the better answers to these five questions, for this founder. It is only as good as its worst answer, and being small or safe earns nothing by itself.
1. Why pay, and keep paying? The buyers have an urgent need and money, and get something that the free alternative and the named rivals cannot give.
2. How do buyers keep coming? The best channel already meets them at the moment of need, and has a reason to send them. A partner who refers for a cut is good. One who must do the work, or could cut the founder out, is not.
3. Does each customer pay well? The price is one that these buyers would accept, an account is worth the trouble of winning it, set-up is charged for, and the hours that it takes are capped.
4. Can this founder start it now? It uses their own problem, people, skills or customers, and fits their cash and hours. Another trade only looks greener because nobody has looked for what kills it.
5. Where does it lead? A believable next step, such as a bigger buyer of the same thing, reaches what this founder wants without more of their own hours.`;

export const KNOWLEDGE_RULE =
  "Use what you know of real rivals, precedents, prices and law, and name them. State as fact only what you are sure of, and invent no statistic. Give no web addresses.";

export const VERDICTS = `- "test": as it stands, it could give this founder what they want, and you would spend your own money to find out.
- "build": the evidence is already there, since people pay or have committed to, and there is room to grow.
- "small": it can work, but even if it goes well it stays clearly below what this founder wants.
- "drop": as it stands, it fails for a reason that is already known, so it should not be built.`;
