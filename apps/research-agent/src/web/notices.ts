import type { DiscoveryNotice, Recipient } from "@ideasmith/protocol";
import type { ResearchAccess } from "@ideasmith/workspace";
import { z } from "zod";
import { type GitHubAccess, gitHubAccess } from "../access.ts";
import { fetchText, ownHost } from "./fetch.ts";
import { askGitHub, listIssues, OWN_MARK } from "./github-api.ts";

const PATIENCE_MS = 20_000;
const PAGES = 3;

/** Looks first for an issue under the notice's key, open or closed, since an earlier run may have died just after opening it. */
async function openIssue(
  repo: string,
  access: GitHubAccess,
  { key, title, text }: DiscoveryNotice,
  signal: AbortSignal,
): Promise<void> {
  const mark = `${OWN_MARK}${key} -->`;
  const newest = await listIssues(access, repo, "state=all&sort=created", PAGES, { signal, turn: async () => {} });
  if (newest.some(({ body }) => body?.includes(mark))) return;
  await askGitHub(access, `${access.api}/repos/${repo}/issues`, z.unknown(), {
    signal,
    body: { title, body: `${text}\n${mark}\n` },
  });
}

export async function deliver(notice: DiscoveryNotice, to: Recipient, env: ResearchAccess["env"]): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  if ("repo" in to) return openIssue(to.repo, gitHubAccess(env), notice, signal);
  const body = { ...notice, text: `${notice.title}\n\n${notice.text}` };
  await fetchText(to.webhook, {
    signal,
    allowed: ownHost(to.webhook),
    headers: { "idempotency-key": notice.key },
    body,
  });
}
