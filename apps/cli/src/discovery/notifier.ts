import { messageOf, notesOf, outputsOf, type RunState, type ScoredIdea, type ToolError } from "@ideasmith/protocol";
import { citationItem, list, paragraph, rankText, toMarkdown } from "@ideasmith/reports";
import { loadNotices, type Notice } from "@ideasmith/research-agent";
import { withoutPersonalDetails } from "@ideasmith/rubrics";
import { Ledger, readSetup } from "@ideasmith/workspace";
import type { Context } from "../context.ts";
import { recipientFor, recipientText } from "./recipients.ts";

interface Addressed extends Notice {
  product: string | null;
  /** For the terminal. */
  line: string;
}

/** It quotes the rival, and no customer. */
function urgentNotices(idea: ScoredIdea): Addressed[] {
  const { slug, product, urgentBecause: move } = idea;
  if (!move) return [];
  const title = withoutPersonalDetails(`Urgent: ${idea.title}`);
  const quote = citationItem({
    ...move,
    quote: withoutPersonalDetails(move.quote),
    title: withoutPersonalDetails(move.title),
  });
  const next = `Your own customers back an idea that answers this (${rankText(idea)}). To see it: ideasmith ideas show ${slug}`;
  const text = toMarkdown([paragraph(withoutPersonalDetails(move.claim)), list([quote]), paragraph(next)]);
  return [{ key: `urgent/${slug}`, title, text, product, line: `${title}. ${move.claim}` }];
}

/** One for each source and month, so that a key that has lapsed does not open an issue every week. */
function failureNotice({ source, message }: ToolError, month: string): Addressed {
  const title = `The research source ${source} failed`;
  const text = toMarkdown([paragraph("Discovery went on without it. It said:"), { kind: "verbatim", text: message }]);
  return { key: `failed/${source}/${month}`, title, text, product: null, line: `${title}: ${message}` };
}

function noticesIn(state: RunState): Addressed[] {
  const { finished, requested } = state;
  const failures = [
    ...outputsOf(state, "lookup").flatMap(({ by, output: { error } }) =>
      error === null ? [] : [{ source: by, message: error }],
    ),
    ...(finished?.status === "completed" && "toolErrors" in finished.result ? (finished.result.toolErrors ?? []) : []),
  ];
  return [
    ...failures.map((failure) => failureNotice(failure, requested?.at.slice(0, 7) ?? "")),
    ...notesOf(state, "routes").flatMap(({ ideas }) => ideas.flatMap(urgentNotices)),
  ];
}

/** Passes on failed sources and urgent ideas as a run records them. The channel is the workspace's, so no agent needs its token. */
export class Notifier {
  readonly #context: Context;
  readonly #seen = new Set<string>();
  #sending: Promise<void> = Promise.resolve();

  constructor(context: Context) {
    this.#context = context;
  }

  update(state: RunState): void {
    const request = state.requested?.request;
    const isDiscovery = request?.kind === "discover" || (request?.kind === "run" && request.discovery !== null);
    for (const notice of noticesIn(state)) {
      if (this.#seen.has(notice.key)) continue;
      this.#seen.add(notice.key);
      this.#context.terminal.keep(notice.line);
      if (isDiscovery) this.#sending = this.#sending.then(() => this.#send(notice, state.id));
    }
  }

  sent(): Promise<void> {
    return this.#sending;
  }

  async #send({ product, line: _, ...notice }: Addressed, runId: string): Promise<void> {
    const { cwd, terminal } = this.#context;
    try {
      const to = recipientFor(this.#context, await readSetup(cwd), product);
      const ledger = to && new Ledger(cwd);
      if (!to || !ledger || ledger.notified.has(notice.key)) return;
      await (await loadNotices()).deliver(notice, to);
      ledger.append({ type: "notified", key: notice.key });
      terminal.keep(`That went to ${recipientText(to)}.`);
    } catch (error) {
      terminal.keep(
        `"${notice.title}" could not be sent: ${messageOf(error)} \`ideasmith resume ${runId}\` tries again.`,
      );
    }
  }
}
