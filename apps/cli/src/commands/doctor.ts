import { badRequest, EvalReport } from "@ideasmith/protocol";
import { controlBlocks, labelled, list, paragraph, spendText } from "@ideasmith/reports";
import { faultsOf } from "@ideasmith/rubrics";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";
import type { Fields } from "../fields.ts";
import { withGoAhead } from "../go-ahead.ts";
import { followRun } from "../launch.ts";
import { describeProblem } from "../remedies.ts";

type DoctorFlags = Fields<"eval"> & { judge?: boolean };

/** One for each kind of planted flaw. */
const CASES = 4;

/** An evaluation with no ideas, and a few controls for the forge's judge. */
async function checkJudge(context: Context, fields: Fields<"eval">): Promise<CommandResult> {
  const prepared = await (await context.connect()).prepare({
    kind: "eval",
    ...fields,
    controls: CASES,
    referees: ["judge"],
  });
  const ended = await withGoAhead(context, prepared, {
    agreed: async () => followRun(context, await prepared.start()),
  });
  const report = EvalReport.safeParse(ended.json).data;
  if (!report) return ended;
  const { runId, controls, models, spend } = report;
  const [fault] = faultsOf("judge", controls);
  const check = fault
    ? { name: "judge", status: "failed", detail: fault, fix: "Take a stronger model, with --judge-model." }
    : { name: "judge", status: "ok", detail: "It passed every control." };
  return {
    exit: fault ? EXIT.failed : EXIT.completed,
    json: { ok: !fault, checks: [check], runId, controls, spend },
    result: [
      labelled(`[${check.status}] ${models.judged.join(", ")}`, [check.detail, check.fix].filter(Boolean).join(" ")),
      ...controlBlocks(report),
      paragraph(`Run ${runId}. ${spendText(spend)}`),
    ],
  };
}

export async function run(context: Context<DoctorFlags>): Promise<CommandResult> {
  const { judge, ...fields } = context.fields;
  if (judge) return checkJudge(context, fields);
  if (context.flags.estimate ?? fields.maxUsd ?? fields.maxCalls ?? fields.detach)
    throw badRequest("Without --judge, doctor spends nothing and is no run.");
  const checks = (await (await context.connect()).check(fields)).map(({ problem, ...check }) => {
    if (!problem || problem.code === "internal") return check;
    const { message: detail, hint: fix = check.fix } = describeProblem(problem);
    return { ...check, detail, fix };
  });
  const ok = checks.every(({ status }) => status !== "failed");
  const lines = checks.map(({ name, status, detail, fix }) => ({
    label: `[${status}] ${name}`,
    text: fix ? `${detail}\n${fix}` : detail,
  }));
  return { exit: ok ? EXIT.completed : EXIT.failed, json: { ok, checks }, result: [list(lines)] };
}
