import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NO_LIVE_RESEARCH } from "@ideasmith/protocol";
import { list, shareText, toMarkdown } from "@ideasmith/reports";
import { BACKLOG_SHOWN } from "@ideasmith/rubrics";
import type { History } from "../history/history.ts";
import { replaceFile } from "../output/write.ts";
import { restsOnMemory } from "./brief.ts";
import { BACKLOG_MARKS, STATE_FILE } from "./places.ts";

const HEADING = "## Product Backlog";
const [START, END] = BACKLOG_MARKS;

/** Puts `lines` between the marks, or else at the end of the section, or else in a new section. */
export function withBacklog(state: string, lines: string): string {
  const newline = state.includes("\r\n") ? "\r\n" : "\n";
  const own = (text: string): string => text.replaceAll("\n", newline);
  const block = own(`${START}\n${lines}${END}`);
  const end = state.indexOf(END);
  const start = state.lastIndexOf(START, end);
  if (end !== -1 && start !== -1) return state.slice(0, start) + block + state.slice(end + END.length);

  const found = /^(?:\xef\xbb\xbf)?## +Product Backlog[ \t]*$/im.exec(state);
  const after = found ? found.index + found[0].length : state.length;
  const next = /^##? /m.exec(state.slice(after));
  const at = next ? after + next.index : state.length;
  const gap =
    state === "" || /\n\r?\n$/.test(state.slice(0, at)) ? "" : own(state.slice(0, at).endsWith("\n") ? "\n" : "\n\n");
  const heading = found ? "" : own(`${HEADING}\n\n`);
  return state.slice(0, at) + gap + heading + block + own(next ? "\n\n" : "\n") + state.slice(at);
}

/** Gives the file's name if it holds a backlog. It is edited as bytes, so the user's own text stays exactly as it was. */
export function writeBacklog(history: History): string[] {
  const { root } = history;
  const path = join(root, STATE_FILE);
  const before = existsSync(path) ? readFileSync(path, "latin1") : "";
  const waiting = history
    .discovered()
    .filter(({ route, status }) => route === "backlog" && status === "proposed")
    .slice(0, BACKLOG_SHOWN);
  // Our lines would ruin a file in UTF-16.
  if (before.includes("\0") || (waiting.length === 0 && !before.includes(START))) return [];

  const items = waiting.map((idea) => ({
    label: idea.title,
    text: `${idea.slug}, composite ${shareText(idea.composite)}, evidence ${shareText(idea.scores.evidenceStrength)}. ${idea.routeReason}${restsOnMemory(idea) ? ` ${NO_LIVE_RESEARCH}` : ""}`,
  }));
  const after = withBacklog(before, Buffer.from(items.length > 0 ? toMarkdown([list(items)]) : "").toString("latin1"));
  if (after !== before) replaceFile(root, STATE_FILE, Buffer.from(after, "latin1"));
  return [STATE_FILE];
}
