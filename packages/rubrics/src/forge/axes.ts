import type { Axis } from "@ideasmith/protocol";

/** In seeding order. */
export const DEFAULT_AXES: readonly Axis[] = [
  {
    name: "Core value",
    aim: "Put the adviser's suggestion at its best. Keep its buyer, offer, price and route, and lead with the one result that buyers would gladly pay for.",
  },
  {
    name: "Differentiation",
    aim: "Find the buyers whom the named rivals and the free alternative serve worst, and do for them what those rivals would find awkward or costly to imitate.",
  },
  {
    name: "Feasibility",
    aim: "Start from what this founder already has: skills, contacts, customers and cash. Find the version that gets paid soonest and can still grow to what they want.",
  },
  {
    name: "Core assumption",
    aim: "Find the one belief that everything rests on, and redesign the business so that it works even if that belief is false.",
  },
  {
    name: "Opportunity",
    aim: "Reach a much larger spend while staying one focused product. Change who pays or where it is sold before you add anything.",
  },
  {
    name: "Wedge",
    aim: "Choose one group of buyers that can be found by name and needs this urgently, and from which the next group is a short step.",
  },
  {
    name: "Defensibility",
    aim: "Give it an advantage that compounds with each customer and lasts. Say what accumulates, and why a rival cannot buy it.",
  },
  {
    name: "Reframe",
    aim: "Keep the founder's people and what they really want, and throw away the mechanism. Find a simpler way to give it to them, whose like they already pay for.",
  },
];
