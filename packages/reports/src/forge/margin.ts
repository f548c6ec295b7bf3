import type { DecidedBy, JudgeVerdict } from "@ideasmith/protocol";

const RULES: Record<DecidedBy, string> = {
  total: "on the total",
  robustness: "on robustness",
  "unrebutted-objection": "on an unanswered objection",
  clarity: "on clarity",
  seeding: "on seeding alone",
  panel: "by the panel's majority",
};

/** As in "19.5 to 17 on the total, a close call". */
export function marginText({ scores, winner, loser, decidedBy, closeCall, preferred }: JudgeVerdict): string {
  const doubts = [closeCall && "a close call", preferred === loser && "though the judge would back the loser"];
  return [`${scores[winner]?.total} to ${scores[loser]?.total} ${RULES[decidedBy]}`, ...doubts]
    .filter(Boolean)
    .join(", ");
}
