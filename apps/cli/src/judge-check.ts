import { EvalReport } from "@ideasmith/protocol";
import { controlBlocks, labelled, paragraph, spendText } from "@ideasmith/reports";
import { faultsOf } from "@ideasmith/rubrics";
import { type CommandResult, EXIT } from "./command-result.ts";
import type { Context } from "./context.ts";
import { launch, usualOf } from "./launch.ts";
import { inSession } from "./session.ts";
import { readSettings } from "./settings.ts";

/** One for each kind of planted flaw. */
const CASES = 4;

/** `doctor --judge`: an evaluation with no ideas, and a few controls for the forge's judge. */
export async function checkJudge(context: Context): Promise<CommandResult> {
  const settings = await readSettings(context);
  const usual = await usualOf(context, settings);
  const ending = await inSession(context, settings, (session) =>
    launch(session, { kind: "eval", controls: CASES, referees: ["judge"], ...usual.terms }, { ...usual, waits: false }),
  );
  const report = EvalReport.safeParse(ending.json).data;
  if (!report) return ending;

  const { runId, controls, models, spend } = report;
  const [fault] = faultsOf("judge", controls);
  const check = fault
    ? { name: "judge", status: "failed", detail: fault, fix: "Take a stronger model, with --judge-model." }
    : { name: "judge", status: "ok", detail: "It passed every control." };
  return {
    exit: fault ? EXIT.failed : EXIT.done,
    json: { ok: !fault, checks: [check], runId, controls, spend },
    result: [
      labelled(`[${check.status}] ${models.judged.join(", ")}`, [check.detail, check.fix].filter(Boolean).join(" ")),
      ...controlBlocks(report),
      paragraph(`Run ${runId}. ${spendText(spend)}`),
    ],
  };
}
