import type { Axis } from "@ideasmith/protocol";

/** In seeding order. */
export const DEFAULT_AXES: readonly Axis[] = [
  {
    name: "Core value",
    aim: "Make the main benefit impossible to dispute. Find the one result the user would notice in the first week, and cut whatever does not produce it.",
  },
  {
    name: "Differentiation",
    aim: "Make it plainly unlike what the user does today and unlike the obvious rivals, in a way that they would find awkward or costly to imitate.",
  },
  {
    name: "Feasibility",
    aim: "Find the version most likely to be built and shipped by a small team within months. Remove the hardest part, or do it by hand at first.",
  },
  {
    name: "Core assumption",
    aim: "Find the one belief that everything rests on, and redesign the idea so that it still works if that belief is half wrong.",
  },
  {
    name: "Opportunity",
    aim: "Reach a much larger market while staying one focused product. Change who pays or where it is sold before you add anything.",
  },
  {
    name: "Wedge",
    aim: "Choose one narrow group of users that can be found by name, and serve them so well that they need nothing else.",
  },
  {
    name: "Defensibility",
    aim: "Give it an advantage that compounds with each customer and lasts. Say what accumulates, and why a rival cannot buy it.",
  },
  {
    name: "Reframe",
    aim: "Keep the user and the need, and throw away the mechanism. Meet the need in a way that shares no main part with the seed.",
  },
];
