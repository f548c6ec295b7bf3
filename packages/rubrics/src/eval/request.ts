import { Arm, badField, badRequest, type EvalInput, type EvalRequest, Referee } from "@ideasmith/protocol";
import { resolveForge } from "../forge/request.ts";
import { controlCases, plantedIdeas } from "./planted.ts";

const USUAL_CONTROLS = 8;

export function resolveEval(input: EvalInput): EvalRequest {
  const { ideas = [], planted = 0, controls = USUAL_CONTROLS, language = null } = input;
  const arms = Arm.options.filter((arm) => input.arms?.includes(arm) ?? true);
  if (arms.length < 2) throw badRequest("An evaluation needs two arms or more.");
  if (arms.includes("refined") && !arms.includes("forge")) {
    throw badRequest("The arm refined spends what the forge spent, so it needs the arm forge.");
  }
  if (input.mode === "quick") throw badField("mode", "the quick forge is an arm, so give full or lite");
  if (ideas.length + planted + controls === 0) throw badRequest("An evaluation needs ideas or controls.");
  return {
    kind: "eval",
    // An idea that came twice would count as two, and narrow the interval.
    ideas: [...[...new Set(ideas)].map((idea) => ({ idea, planted: null })), ...plantedIdeas(planted)],
    arms,
    controls: controlCases(controls),
    referees: Referee.options.filter((referee) => input.referees?.includes(referee) ?? true),
    // No idea may stop the others to ask a question.
    forge: resolveForge({ ...input, kind: "forge", idea: "", force: true }),
    language,
  };
}
