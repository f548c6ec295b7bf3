import {
  type DiscoveryNotice,
  messageOf,
  notesOf,
  type RunState,
  type ScoredIdea,
  type ToolError,
} from "@ideasmith/protocol";
import { citationItem, list, paragraph, rankText, toMarkdown } from "@ideasmith/reports";
import { outputsOf, withoutPersonalDetails } from "@ideasmith/rubrics";
import { changeHistory, History, readSetup } from "@ideasmith/workspace";
import type { ClientContext } from "../context.ts";
import { recipientFor, recipientText } from "./recipients.ts";

interface Addressed extends DiscoveryNotice {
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
  readonly #context: ClientContext;
  readonly #seen = new Set<string>();
  #sending: Promise<void> = Promise.resolve();

  constructor(context: ClientContext) {
    this.#context = context;
  }

  update(state: RunState): void {
    const request = state.requested?.request;
    const isDiscovery = request?.kind === "discover" || (request?.kind === "run" && request.discovery);
    for (const notice of noticesIn(state)) {
      if (this.#seen.has(notice.key)) continue;
      this.#seen.add(notice.key);
      this.#context.say(notice.line, true);
      if (isDiscovery) this.#sending = this.#sending.then(() => this.#send(notice, state.id));
    }
  }

  sent(): Promise<void> {
    return this.#sending;
  }

  async #send({ product, line: _, ...notice }: Addressed, runId: string): Promise<void> {
    const context = this.#context;
    const { cwd, env, wiring } = context;
    try {
      const to = recipientFor(context, await readSetup(cwd), product);
      if (!to || new History(cwd).notified.has(notice.key)) return;
      await wiring.sendNotice(notice, to, env);
      await changeHistory(cwd, (history) => history.append({ type: "notified", key: notice.key }));
      context.say(`That went to ${recipientText(to)}.`, true);
    } catch (error) {
      context.say(`"${notice.title}" could not be sent: ${messageOf(error)} Resuming run ${runId} tries again.`, true);
    }
  }
}
