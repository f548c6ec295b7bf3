import { IdeaStatus, Quality, type ScoredIdea, Share, type Thresholds } from "@ideasmith/protocol";
import { evidenceIn, freeSlug, IMPORTED_EVIDENCE, routingOf } from "@ideasmith/rubrics";
import { z } from "zod";
import { digestOf, type History } from "../history/history.ts";
import { conforming, jsonIn } from "../input/read-text.ts";
import { yamlIn } from "../input/yaml-file.ts";
import { changeHistory } from "../jobs.ts";
import type { PrivacyGate } from "../privacy/gate.ts";
import { writeBacklog } from "./backlog.ts";
import { readSetup, thresholdsIn } from "./input/config.ts";

const Text = z.string().trim().default("");

const Imported = z.object({
  title: z.string().trim().min(1).max(200),
  product: z.string().nullish(),
  problem: Text,
  solution: Text,
  status: IdeaStatus.default("proposed"),
  scores: z.object({
    value: Share,
    feasibility: Share,
    alignment: Share,
    novelty: Share,
    timeCriticality: Share,
    effort: Share,
    evidenceStrength: Share.default(IMPORTED_EVIDENCE),
  }),
});

const File = z.preprocess(
  (value) => (typeof value === "object" && value && "ideas" in value ? value.ideas : value),
  z.array(Imported),
);

/** Enters ideas from elsewhere, so that discovery does not propose them again. One whose title is known is passed over. */
export async function importIdeas(gate: PrivacyGate, name: string): Promise<{ ideas: ScoredIdea[]; known: number }> {
  const { root } = gate;
  const given = await gate.read(name, (text) =>
    conforming(File, /\.json$/i.test(name) ? jsonIn(text, name) : yamlIn(text, name), name),
  );
  const thresholds = thresholdsIn((await readSetup(root)).config);
  return changeHistory(root, (history) => enter(history, given, thresholds));
}

function enter(
  history: History,
  given: z.infer<typeof File>,
  thresholds: Thresholds,
): { ideas: ScoredIdea[]; known: number } {
  const keyOf = ({ title, product }: { title: string; product?: string | null | undefined }): string =>
    `${product ?? ""}/${title}`.toLowerCase();
  const titles = new Set(history.discovered().map(keyOf));
  const fresh = given.filter((idea) => !titles.has(keyOf(idea)) && titles.add(keyOf(idea)));
  const taken = new Set(history.ideas.keys());

  const ideas = fresh.map(
    ({ title, product = null, problem, solution, scores: { evidenceStrength, ...judged } }): ScoredIdea => {
      const kind = product === null ? "product" : "feature";
      const reasons = Object.fromEntries(
        Quality.options.map((quality) => [quality, "As imported."]),
      ) as ScoredIdea["reasons"];
      const unstated = {
        audience: "",
        difference: "",
        components: [],
        feasibility: null,
        size: null,
        openQuestions: [],
        nextStep: "",
        segment: null,
      };
      const unresearched = {
        findings: [],
        against: [],
        urgent: false,
        urgentBecause: null,
        flagged: false,
        before: null,
        newSources: [],
      };
      return {
        slug: freeSlug(title, taken),
        kind,
        product,
        title,
        problem,
        solution,
        reasons,
        ...unstated,
        ...unresearched,
        ...routingOf(kind, judged, evidenceStrength, evidenceIn([]), thresholds),
      };
    },
  );
  const entered = ideas.map((idea) => ({ ...idea, id: digestOf("import", keyOf(idea)) }));
  if (ideas.length > 0)
    history.append({ type: "run", runId: "import", kinds: [], suffix: "", ideas: entered, findings: [] });
  for (const [index, { id: ideaId, slug }] of entered.entries()) {
    const status = fresh[index]?.status ?? "proposed";
    if (status !== "proposed") history.append({ type: "decision", ideaId, slug, status });
  }
  writeBacklog(history);
  return { ideas, known: given.length - ideas.length };
}
