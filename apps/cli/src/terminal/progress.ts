import {
  aligned,
  assessmentBlocks,
  cell,
  type MatchProgress,
  marginText,
  type Progress,
  progressText,
  type Style,
} from "@ideasmith/reports";
import type { Terminal } from "./terminal.ts";

export interface ProgressView {
  update(progress: Progress): void;
  stop(): void;
}

const BAR_WIDTH = 24;
const FRAME_MS = 120;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

function frameOf(progress: Progress, { colours }: Style, spinner: string): string {
  const { runId, name, matches, activity, spend, expectedCalls } = progress;
  const busy = (what: string | undefined): string => (what ? colours.cyan(`${spinner} ${what}`) : "");
  const row = ({ match, round, sides, verdict, activity }: MatchProgress): string[] => {
    const [first = "", second = ""] = sides.map(({ name, won }) => {
      if (won) return colours.green(`${cell(name)} ✓`);
      return verdict ? colours.dim(cell(name)) : cell(name);
    });
    const margin = verdict && (verdict.closeCall ? colours.yellow : colours.dim)(marginText(verdict));
    return [colours.dim(`${match} ${round}`), first, colours.dim("v"), second, busy(activity) || (margin ?? "")];
  };
  const filled = Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * spend.calls) / Math.max(1, expectedCalls)));
  const bar = colours.green("█".repeat(filled)) + colours.dim("░".repeat(BAR_WIDTH - filled));
  return [
    `${colours.bold(cell(name))} ${colours.dim(`run ${runId}`)}`,
    ...aligned(matches.map(row)),
    `${bar} ${progressText(progress)} ${busy(activity)}`.trimEnd(),
  ].join("\n");
}

/** The assessments that are on the screen. A run that goes on after a question gets a new view, and must not repeat one. */
type Told = Set<string>;

function tellAssessment(terminal: Terminal, told: Told, { assessed }: Progress, makeRoom = (): void => {}): void {
  if (!assessed || told.has(assessed.assessment.reason)) return;
  told.add(assessed.assessment.reason);
  makeRoom();
  terminal.tell(assessmentBlocks(assessed));
}

async function liveBracket(terminal: Terminal, told: Told): Promise<ProgressView> {
  // Hiding the cursor would install signal handlers that race with ours.
  const draw = (await import("log-update")).createLogUpdate(terminal.stderr, { showCursor: true });
  let latest: Progress | undefined;
  let notice = "";
  let frames = 0;
  const redraw = (spinner: string): void => {
    if (latest) draw(frameOf(latest, terminal.style, spinner) + notice);
  };
  const timer = setInterval(() => redraw(SPINNER.charAt(frames++ % SPINNER.length)), FRAME_MS);
  terminal.onLine = (line, lasting) => {
    if (!lasting) notice = `\n${terminal.style.colours.yellow(line)}`;
    else {
      draw(terminal.style.colours.yellow(line));
      draw.done();
    }
  };
  return {
    update(progress) {
      tellAssessment(terminal, told, progress, () => draw.clear());
      latest = progress;
      notice = "";
    },
    stop() {
      clearInterval(timer);
      terminal.onLine = undefined;
      notice = "\n";
      redraw("·");
      draw.done();
    },
  };
}

function plainLines(terminal: Terminal, told: Told): ProgressView {
  const said = new Set<string>();
  return {
    update(progress) {
      tellAssessment(terminal, told, progress);
      const { runId, matches, activity } = progress;
      const lines = matches.flatMap(({ match, round, sides, verdict, activity }) => {
        if (!verdict)
          return activity ? [`Match ${match} (${round}): ${sides.map(({ name }) => name).join(" v ")}`] : [];
        const [winner, loser] = sides.toSorted((a, b) => Number(b.won) - Number(a.won)).map(({ name }) => name);
        return [`Match ${match} (${round}): ${winner} beats ${loser}, ${marginText(verdict)}`];
      });
      for (const line of [`Run ${runId}`, ...lines, ...(activity ? [`Now: ${activity}`] : [])]) {
        if (!said.has(line)) terminal.say(`${line} [${progressText(progress)}]`);
        said.add(line);
      }
    },
    stop() {},
  };
}

export async function showProgress(terminal: Terminal, told: Told = new Set()): Promise<ProgressView> {
  return terminal.redraws ? liveBracket(terminal, told) : plainLines(terminal, told);
}
