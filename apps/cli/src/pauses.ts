import { type CapOptions, type RecordOf, type Reply, type RunState, spendOf } from "@ideasmith/protocol";
import { type Block, capText, list, paragraph, resultsSoFar, spendText } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "./command-result.ts";
import type { Context } from "./context.ts";
import { resumeCommand } from "./next-command.ts";

type Waiting = RecordOf<"waiting">;

export function capFlags({ maxCalls, maxUsd }: { maxCalls?: number; maxUsd?: number | null }): string[] {
  return [
    ...(maxCalls === undefined ? [] : ["--max-calls", String(maxCalls)]),
    ...(typeof maxUsd === "number" ? ["--max-usd", String(maxUsd)] : []),
  ];
}

/** What the pause says, and the flags that would answer it. */
function explain(state: RunState, waiting: Waiting): { notice: Block[]; flags: string[] } {
  const message = paragraph(waiting.message);
  const spent = paragraph(`Spent so far: ${spendText(spendOf(state))}`);
  switch (waiting.reason) {
    case "go-ahead":
      return { notice: [message], flags: [] };
    case "cap":
      return { notice: [message, spent], flags: capFlags(waiting.enough) };
    case "vague":
      return {
        notice: [
          message,
          list(waiting.questions),
          paragraph("Answer with --answer, or use --force to go on as it is."),
        ],
        flags: ["--answer", "YOUR ANSWERS"],
      };
    case "several":
      return {
        notice: [message, list(waiting.ideas.map((text, index) => ({ label: String(index + 1), text })))],
        flags: ["--pick", "NUMBER"],
      };
    case "blocked":
    case "failed":
    case "incompatible":
      return {
        notice: [paragraph(`${waiting.message}\n${waiting.hint}`), spent],
        flags: [],
      };
  }
}

export function pauseEnding(context: Context, state: RunState, waiting: Waiting): CommandResult {
  const { type: _type, format: _format, at: _at, n, ...pause } = waiting;
  const { notice, flags } = explain(state, waiting);
  const failed = "hint" in waiting;
  const soFar = failed ? resultsSoFar(state) : [];
  return {
    exit: failed ? EXIT.failed : EXIT.waiting,
    json: { runId: state.id, status: "waiting", waiting: n, ...pause, spend: spendOf(state) },
    result: soFar.length > 0 ? soFar : undefined,
    notice,
    next: waiting.reason === "incompatible" ? undefined : resumeCommand(context, state.id, ...flags),
  };
}

/** Puts the pause to the person at the terminal. Gives nothing if they leave it open, or cannot settle it here. */
export async function askAbout({ terminal }: Context, waiting: Waiting): Promise<(Reply & CapOptions) | undefined> {
  switch (waiting.reason) {
    case "cap": {
      const { maxCalls, maxUsd } = waiting.enough;
      terminal.tell([paragraph(waiting.message)]);
      return (await terminal.confirm(`Raise the cap to ${capText(waiting.enough)}?`))
        ? { maxCalls, maxUsd: maxUsd ?? undefined }
        : undefined;
    }
    case "vague": {
      terminal.tell([paragraph(`${waiting.message} Answer what you can, and leave the rest empty.`)]);
      const answers: string[] = [];
      for (const question of waiting.questions) {
        const answer = await terminal.text(question);
        if (answer) answers.push(`${question} ${answer}`);
      }
      if (answers.length > 0) return { answer: answers.join("\n") };
      return (await terminal.confirm("Go on with it as it is?")) ? { force: true } : undefined;
    }
    case "several":
      return { pick: await terminal.choose("Which of these ideas should go on?", waiting.ideas) };
    default:
      return undefined;
  }
}
