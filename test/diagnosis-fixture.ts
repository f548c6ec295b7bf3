import { Dimension } from "@ideasmith/protocol";

export const SHED = "memory/ideas/shed";

/** An idea's folder with these six scores, in which demand and monetization have files that a judge can go by. */
export function shelve(box, scores, folder = SHED) {
  const sources = [{ url: "https://a.example/1" }, { url: "https://b.example/2" }];
  box.write(
    `${folder}/scores.json`,
    JSON.stringify({
      dimension_scores: Object.fromEntries(Dimension.options.map((name, index) => [name, scores[index]])),
    }),
  );
  box.write(
    `${folder}/idea.md`,
    "---\nbusiness_model: b2b-smb\nsource_niche: tool-sharing\n---\nA shared tool shed for apartment blocks.\n",
  );
  box.write(`${folder}/pricing.json`, JSON.stringify({ model: { monthly_usd: 2 }, sources }));
  box.write(`${folder}/desire_scores.json`, JSON.stringify({ pain: "mild", sources }));
}
