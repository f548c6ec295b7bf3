import { withoutPersonalDetails } from "@ideasmith/rubrics";
import { screened } from "@ideasmith/workspace";
import { z } from "zod";
import type { GitHubAccess } from "../access.ts";
import { type Hit, MOST_HITS, type Reader, unsupported, type Visit } from "../reader.ts";
import { readFeed } from "./feeds.ts";
import { ownHost } from "./fetch.ts";
import { askGitHub, type Issue, listIssues, OWN_MARK } from "./github-api.ts";

/** Without a token GitHub allows 60 requests an hour. */
const PAGES = 3;

const DISCUSSIONS = `query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {
  discussions(first: 100, orderBy: {field: UPDATED_AT, direction: DESC}) { nodes {
    url title bodyText createdAt upvoteCount author { login } comments { totalCount } labels(first: 20) { nodes { name } } } } } }`;

/** A node is null where it was deleted, or the token may not see it. */
const nodes = <Node>(node: z.ZodType<Node>): z.ZodType<Node[]> =>
  z
    .object({ nodes: z.array(node.nullable()).nullable() })
    .transform((list) => list.nodes?.filter((one) => one !== null) ?? []);

const Discussion = z.object({
  url: z.string(),
  title: z.string(),
  bodyText: z.string(),
  createdAt: z.string(),
  upvoteCount: z.number(),
  author: z.object({ login: z.string() }).nullable(),
  comments: z.object({ totalCount: z.number() }),
  labels: nodes(z.object({ name: z.string() })).nullable(),
});
const Discussions = z.object({ data: z.object({ repository: z.object({ discussions: nodes(Discussion) }) }) });

async function listDiscussions(access: GitHubAccess, repo: string, { signal, turn }: Visit): Promise<Issue[]> {
  const [owner, name] = repo.split("/");
  await turn("discussions");
  const { answer } = await askGitHub(access, access.graphql, Discussions, {
    signal,
    body: { query: DISCUSSIONS, variables: { owner, name } },
  });
  return answer.data.repository.discussions.map((one) => ({
    html_url: one.url,
    title: one.title,
    body: one.bodyText,
    created_at: one.createdAt,
    user: one.author,
    labels: (one.labels ?? []).map((label) => label.name),
    comments: one.comments.totalCount,
    reactions: { total_count: one.upvoteCount },
  }));
}

/** A template's headings, comments and pasted logs are not what the author has to say. */
const proseOf = (body: string): string =>
  body.slice(0, 8_000).replace(/<!--[\s\S]*?-->|```[\s\S]*?```|^#+ .*$|^\s*- \[[ x]\].*$/gm, "");

/** Those that most people have answered or reacted to come first. */
async function hitsOf(
  threads: Issue[],
  { include, exclude }: { include: string[]; exclude: string[] },
): Promise<Hit[]> {
  const hasAny = ({ labels }: Issue, wanted: string[]): boolean =>
    labels.some((label) => wanted.some((one) => one.toLowerCase() === label.toLowerCase()));
  const weight = ({ comments, reactions }: Issue): number => comments + (reactions?.total_count ?? 0);
  const hits = threads
    .filter(({ user, body }) => user?.type !== "Bot" && !body?.includes(OWN_MARK))
    .filter((thread) => (include.length === 0 || hasAny(thread, include)) && !hasAny(thread, exclude))
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, MOST_HITS);
  const said = await screened(hits.map(({ title, body }) => [title, `${title}\n${proseOf(body ?? "")}`]));
  return hits.map(({ html_url, created_at, user }, index) => {
    const [title = "", text = ""] = (said[index] ?? []).map(withoutPersonalDetails);
    return { url: html_url, title, text, date: created_at, author: user?.login ?? "ghost" };
  });
}

export const gitHub =
  (access: GitHubAccess): Reader =>
  async (lookup, visit) => {
    switch (lookup.want) {
      case "issues":
        return hitsOf(await listIssues(access, lookup.repo, "state=open&sort=updated", PAGES, visit), lookup);
      case "discussions":
        return hitsOf(await listDiscussions(access, lookup.repo, visit), lookup);
      case "releases":
        // The feed does not count against the API's hourly limit.
        await visit.turn("releases");
        return readFeed(`${access.site}/${lookup.repo}/releases.atom`, {
          signal: visit.signal,
          allowed: ownHost(access.site),
        });
      default:
        throw unsupported(lookup);
    }
  };
