import { resolve } from "node:path";
import type { Client } from "@ideasmith/client";
import { InputError, type Pause, type Problem, type Report, toProblem } from "@ideasmith/protocol";
import {
  assessmentBlocks,
  type Block,
  labelled,
  list,
  outdatedMemo,
  PLAIN,
  paragraph,
  pauseBlocks,
  readProgress,
  redoText,
  reportFor,
  spendText,
  toText,
} from "@ideasmith/reports";
import { cutTo } from "@ideasmith/rubrics";
import type { Answer } from "./server.ts";

/** About 2,000 tokens of English. The files hold the rest. */
const MOST_CHARACTERS = 8_000;

export function answerWith(blocks: Block[], facts: object, isError = false): Answer {
  const whole = toText(blocks, PLAIN);
  const cut = `${cutTo(whole, MOST_CHARACTERS)}\nThis is cut short. The files hold all of it.`;
  return { text: whole.length <= MOST_CHARACTERS ? whole : cut, facts: { ...facts }, isError };
}

/** What an assistant can do about a problem, which is mostly to tell the user. */
export const REMEDIES: Partial<Record<Problem["code"], string>> = {
  "no-model":
    "The user can start this server again with ANTHROPIC_API_KEY set, with an endpoint, or on the local model.",
  "no-runs": "Start one with `forge`, `diagnose` or `discover`.",
  "run-busy": "Call `status` until it has ended, or `cancel` it.",
  "roles-missing": "The user can start it.",
};

export function errorAnswer(error: unknown): Answer {
  const { code, message, hint: usual } = toProblem(error);
  const hint = REMEDIES[code] ?? usual;
  const facts = {
    runId: null,
    status: error instanceof InputError ? "rejected" : "failed",
    reason: message,
    code,
    hint,
  };
  return answerWith([paragraph(hint ? `${message}\n${hint}` : message)], facts, true);
}

function pauseAdvice(pause: Pause): string | undefined {
  switch (pause.reason) {
    case "go-ahead":
    case "paused":
      return "If the user agrees to a cap, give it to `resume`.";
    case "cap":
      return `If the user agrees, give \`resume\` a higher cap, such as ${JSON.stringify(pause.enough)}.`;
    case "vague":
      return "Ask the user, and give `resume` their answer, or force.";
    case "several":
      return "Ask the user, and give `resume` their pick.";
    default:
      return undefined;
  }
}

export const summaryBlocks = (report: Report): Block[] =>
  reportFor(report)
    .summary(report)
    .filter(({ kind }) => kind !== "diff");

/** Where a run stands and, with `whole`, what it found. */
export async function answerAbout(client: Client, id: string | undefined, whole: boolean): Promise<Answer> {
  const { state, summary, report, isMemoOutdated } = await client.runs.read(id);
  const { runId, status, name, reason, spend } = summary;
  const files = report?.files.map((file) => resolve(client.cwd, file)) ?? [];
  const { activity, matches, assessed } = readProgress(state);
  const now = activity ?? matches.find((match) => match.activity)?.activity;
  const pause = state.finished ? undefined : state.waiting;
  const isStopped = status === "waiting" || status === "interrupted";
  const redo = isStopped ? (await client.prepareResume(runId).catch(() => undefined))?.preview?.redo : undefined;
  const said = [
    redo && `To ask again, if it is resumed: ${redoText(redo)}`,
    state.finished && reason,
    status === "interrupted" && "Nothing is working on it. `resume` goes on where it stood.",
    pause && pauseAdvice(pause),
  ];
  const blocks = [
    labelled(`Run ${runId}, ${status}`, `${name}. ${spendText(spend)}`),
    ...(status === "running" && now ? [labelled("Now", now)] : []),
    ...(pause ? pauseBlocks(pause) : []),
    ...said.flatMap((text) => (text ? paragraph(text) : [])),
    ...(files.length > 0 ? [labelled("In full", ""), list(files.slice(0, 10))] : []),
    ...(isMemoOutdated ? [outdatedMemo(runId)] : []),
    ...(report && whole ? summaryBlocks(report) : []),
    ...(assessed && !report ? assessmentBlocks(assessed) : []),
  ];
  return answerWith(blocks, { ...summary, files });
}
