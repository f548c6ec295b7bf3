import { resolve } from "node:path";
import { type RecordOf, type RunState, spendOf } from "@ideasmith/protocol";
import {
  type Block,
  labelled,
  list,
  PLAIN,
  paragraph,
  readProgress,
  spendText,
  summaryOf,
  toText,
} from "@ideasmith/reports";
import { cutTo } from "@ideasmith/rubrics";
import { presentationOf } from "@ideasmith/workspace";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Session } from "../session.ts";
import type { Answer } from "./server.ts";

/** About 2,000 tokens of English. The files hold the rest. */
const MOST_CHARACTERS = 8_000;

function textOf(blocks: Block[]): string {
  const whole = toText(blocks, PLAIN);
  if (whole.length <= MOST_CHARACTERS) return whole;
  return `${cutTo(whole, MOST_CHARACTERS)}\nThis is cut short. The files hold all of it.`;
}

/** For an estimate, a refusal, or anything else that is no run. */
export function answerOf({ exit, json, result, notice = [] }: CommandResult): Answer {
  const facts = json as Record<string, unknown>;
  return { text: textOf([...(Array.isArray(result) ? result : []), ...notice]), facts, isError: exit !== EXIT.done };
}

function pauseBlocks(waiting: RecordOf<"waiting">): Block[] {
  const message = paragraph(waiting.message);
  switch (waiting.reason) {
    case "go-ahead":
      return [message, paragraph("If the user agrees to a cap, give it to `resume`.")];
    case "cap":
      return [
        message,
        paragraph(`If the user agrees, give \`resume\` a higher cap, such as ${JSON.stringify(waiting.enough)}.`),
      ];
    case "vague":
      return [message, list(waiting.questions), paragraph("Ask the user, and give `resume` their answer, or force.")];
    case "several": {
      const ideas = waiting.ideas.map((text, index) => ({ label: String(index + 1), text }));
      return [message, list(ideas), paragraph("Ask the user, and give `resume` their pick.")];
    }
    default:
      return [message, paragraph(waiting.hint)];
  }
}

/** Where a run stands and, with `whole`, what it found. */
export async function answerAbout({ client, cwd }: Session, state: RunState, whole: boolean): Promise<Answer> {
  const { finished, waiting } = state;
  const summary = summaryOf(state, !finished && (await client.isDriven(state)));
  const { runId, status, name, reason } = summary;
  const found = finished?.status === "completed" ? finished.result : undefined;
  const report = found && presentationOf(found).withFiles(cwd, found);
  const files = report?.files.map((file) => resolve(cwd, file)) ?? [];
  const { activity, matches } = readProgress(state);
  const now = activity ?? matches.find((match) => match.activity)?.activity;

  const blocks = [
    labelled(`Run ${runId}, ${status}`, `${name}. ${spendText(spendOf(state))}`),
    ...(finished && reason ? [paragraph(reason)] : []),
    ...(status === "running" && now ? [labelled("Now", now)] : []),
    ...(status === "interrupted" ? [paragraph("Nothing is working on it. `resume` goes on where it stood.")] : []),
    ...(waiting && !finished ? pauseBlocks(waiting) : []),
    ...(files.length > 0 ? [labelled("In full", ""), list(files.slice(0, 10))] : []),
    ...(report && whole
      ? presentationOf(report)
          .summary(report)
          .filter(({ kind }) => kind !== "diff")
      : []),
  ];
  return { text: textOf(blocks), facts: { ...summary, files }, isError: false };
}
