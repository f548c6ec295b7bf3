import { modelCallsOf, type Plan, type RunState, settledSpendOf } from "@ideasmith/protocol";
import {
  aligned,
  cell,
  costText,
  dollars,
  type MatchProgress,
  marginText,
  readProgress,
  type Style,
} from "@ideasmith/reports";
import { cutTo, subjectOf } from "@ideasmith/rubrics";
import { isExact } from "../plan-screen.ts";
import type { Terminal } from "./terminal.ts";

export interface Progress {
  update(state: RunState): void;
  stop(): void;
}

const BAR_WIDTH = 24;
const FRAME_MS = 120;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

export function spendLine(state: RunState, plan: Plan): string {
  const spend = settledSpendOf(state);
  const { calls: made, usd, repairs, broken } = spend;
  const secondRequests = [...state.tries.keys()].filter((task) => /-(again|clarified)$/.test(task)).length;
  const cap = state.terms?.cap?.maxUsd;
  const cost = usd === null || (made === 0 && cap === null) ? "" : `, ${costText(spend)}`;
  return `${made} of ${isExact(plan.request) ? "" : "at most "}${plan.estimate.calls + repairs + broken + secondRequests} calls${cost}${cost && cap ? ` of at most ${dollars(cap)}` : ""}`;
}

function frameOf(state: RunState, plan: Plan, { colours }: Style, spinner: string): string {
  const { name, matches, activity } = readProgress(state);
  const busy = (what: string | undefined): string => (what ? colours.cyan(`${spinner} ${what}`) : "");
  const row = ({ match, round, sides, verdict, activity }: MatchProgress): string[] => {
    const [first = "", second = ""] = sides.map(({ name, won }) => {
      if (won) return colours.green(`${cell(name)} ✓`);
      return verdict ? colours.dim(cell(name)) : cell(name);
    });
    const margin = verdict && (verdict.closeCall ? colours.yellow : colours.dim)(marginText(verdict));
    return [colours.dim(`${match} ${round}`), first, colours.dim("v"), second, busy(activity) || (margin ?? "")];
  };
  const done = modelCallsOf(state).filter(({ outcome }) => outcome?.status === "ok").length;
  const filled = Math.min(BAR_WIDTH, Math.round((BAR_WIDTH * done) / plan.estimate.calls));
  const bar = colours.green("█".repeat(filled)) + colours.dim("░".repeat(BAR_WIDTH - filled));
  return [
    `${colours.bold(cell(name ?? cutTo(subjectOf(plan.request), 60)))} ${colours.dim(`run ${state.id}`)}`,
    ...aligned(matches.map(row)),
    `${bar} ${spendLine(state, plan)} ${busy(activity)}`.trimEnd(),
  ].join("\n");
}

async function liveBracket(terminal: Terminal, plan: Plan): Promise<Progress> {
  // Hiding the cursor would install signal handlers that race with ours.
  const draw = (await import("log-update")).createLogUpdate(terminal.stderr, { showCursor: true });
  let latest: RunState | undefined;
  let notice = "";
  let frames = 0;
  const redraw = (spinner: string): void => {
    if (latest) draw(frameOf(latest, plan, terminal.style, spinner) + notice);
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
    update(state) {
      latest = state;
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

function plainLines(terminal: Terminal, plan: Plan): Progress {
  const said = new Set<string>();
  return {
    update(state) {
      const { matches, activity } = readProgress(state);
      const lines = matches.flatMap(({ match, round, sides, verdict, activity }) => {
        if (!verdict)
          return activity ? [`Match ${match} (${round}): ${sides.map(({ name }) => name).join(" v ")}`] : [];
        const [winner, loser] = sides.toSorted((a, b) => Number(b.won) - Number(a.won)).map(({ name }) => name);
        return [`Match ${match} (${round}): ${winner} beats ${loser}, ${marginText(verdict)}`];
      });
      for (const line of [`Run ${state.id}`, ...lines, ...(activity ? [`Now: ${activity}`] : [])]) {
        if (!said.has(line)) terminal.say(`${line} [${spendLine(state, plan)}]`);
        said.add(line);
      }
    },
    stop() {},
  };
}

export async function showProgress(terminal: Terminal, plan: Plan): Promise<Progress> {
  return terminal.redraws ? liveBracket(terminal, plan) : plainLines(terminal, plan);
}
