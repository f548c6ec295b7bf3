import { describeIssues } from "@ideasmith/protocol";
import { z } from "zod";
import type { GitHubAccess } from "../access.ts";
import type { Visit } from "../reader.ts";
import { fetchText, ownHost } from "./fetch.ts";

/** Marks the issues that Ideasmith opens, so that it finds them again and never takes one for a customer's. */
export const OWN_MARK = "<!-- ideasmith:";

const Issue = z.object({
  html_url: z.string(),
  title: z.string(),
  body: z.string().nullish(),
  created_at: z.string().nullish(),
  user: z.object({ login: z.string(), type: z.string().optional() }).nullish(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).default([]),
  comments: z.number().default(0),
  reactions: z.object({ total_count: z.number().default(0) }).optional(),
  pull_request: z.unknown().optional(),
});
export type Issue = z.infer<typeof Issue>;

const Errors = z.object({ errors: z.array(z.object({ message: z.string() })) });

export async function askGitHub<Answer>(
  { token }: GitHubAccess,
  url: string,
  shape: z.ZodType<Answer>,
  { signal, body }: { signal: AbortSignal; body?: unknown },
): Promise<{ answer: Answer; next: string | undefined }> {
  const sent = { accept: "application/vnd.github+json", ...(token && { authorization: `Bearer ${token}` }) };
  const { text, headers } = await fetchText(url, { signal, allowed: ownHost(url), headers: sent, body });
  let answer: unknown;
  try {
    answer = JSON.parse(text);
  } catch {
    throw new Error("GitHub's answer is not JSON.");
  }
  const parsed = shape.safeParse(answer);
  // The answer itself holds customers' words, so only what is wrong with it is told.
  if (!parsed.success) {
    const errors = Errors.safeParse(answer).data?.errors.map(({ message }) => message);
    throw new Error(errors?.join(" ") || `GitHub's answer is not as expected: ${describeIssues(parsed.error)}`);
  }
  const [, next] = /<([^>]+)>;\s*rel="next"/.exec(headers.get("link") ?? "") ?? [];
  // The token goes to no other host, whatever a header says.
  return { answer: parsed.data, next: next?.startsWith(`${new URL(url).origin}/`) ? next : undefined };
}

/** GitHub lists pull requests among the issues. They are left out. */
export async function listIssues(
  access: GitHubAccess,
  repo: string,
  query: string,
  pages: number,
  { signal, turn }: Visit,
): Promise<Issue[]> {
  const issues: Issue[] = [];
  let url: string | undefined = `${access.api}/repos/${repo}/issues?per_page=100&${query}`;
  for (let page = 0; url && page < pages; page++) {
    await turn("issues");
    const { answer, next }: { answer: Issue[]; next: string | undefined } = await askGitHub(
      access,
      url,
      z.array(Issue),
      { signal },
    );
    issues.push(...answer.filter(({ pull_request }) => !pull_request));
    url = next;
  }
  return issues;
}
