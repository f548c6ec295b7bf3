import { classifyResult, type StoppedRun } from "@ideasmith/client";
import type { CapOptions, Reply } from "@ideasmith/protocol";
import { capText, paragraph, pauseBlocks, spendText } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "./command-result.ts";
import type { Context } from "./context.ts";

export type Waiting = Extract<StoppedRun, { waiting: number }>;

export const capFlags = ({ maxCalls, maxUsd }: { maxCalls?: number; maxUsd?: number | null }): string[] => [
  ...(maxCalls === undefined ? [] : ["--max-calls", String(maxCalls)]),
  ...(typeof maxUsd === "number" ? ["--max-usd", String(maxUsd)] : []),
];

const shellWord = (word: string): string => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The command that takes the run up again from where the user stands. An endpoint and a server list are never stored, so they are repeated. */
export function resumeCommand({ flags, terminal }: Context, runId: string, ...extra: string[]): string {
  const program = process.env.npm_lifecycle_event === "start" ? "npm start --" : "ideasmith";
  const words = [
    runId,
    ...extra,
    ...(flags.endpoint ? ["--endpoint", flags.endpoint] : []),
    ...(flags.mcpConfig ? ["--mcp-config", flags.mcpConfig] : []),
    ...(terminal.interactive && !flags.yes ? [] : ["--yes"]),
  ];
  return `${program} resume ${words.map(shellWord).join(" ")}`;
}

const SET_UP_FLAGS =
  "To go on with another model, add --model NAME. If the run began with --endpoint or --mcp-config, give that again.";

/** What follows the pause's own words, and the flags that would answer it. */
function explain(pause: Waiting): { advice: string[]; flags: string[] } {
  const spent = `Spent so far: ${spendText(pause.spend)}`;
  switch (pause.reason) {
    case "go-ahead":
      return { advice: [], flags: [] };
    case "cap":
      return { advice: [spent], flags: capFlags(pause.enough) };
    case "vague":
      return {
        advice: ["Answer with --answer, or use --force to go on as it is."],
        flags: ["--answer", "YOUR ANSWERS"],
      };
    case "several":
      return { advice: [], flags: ["--pick", "NUMBER"] };
    case "blocked":
    case "failed":
      return { advice: [`${spent} ${SET_UP_FLAGS}`], flags: [] };
    default:
      return { advice: [spent], flags: [] };
  }
}

export function pauseResult(context: Context, pause: Waiting): CommandResult {
  const { advice, flags } = explain(pause);
  return {
    exit: EXIT[classifyResult(pause)],
    json: pause,
    notice: [...pauseBlocks(pause), ...advice.map(paragraph)],
    next: resumeCommand(context, pause.runId, ...flags),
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
