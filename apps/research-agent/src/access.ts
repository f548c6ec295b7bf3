import type { ResearchAccess } from "@ideasmith/workspace";

export interface GitHubAccess {
  api: string;
  graphql: string;
  site: string;
  token: string | undefined;
}

const base = (url: string | undefined, usual: string): string => (url || usual).replace(/\/+$/, "");

/** The variables are those that GitHub Actions sets. */
export function gitHubAccess(env: ResearchAccess["env"]): GitHubAccess {
  const api = base(env.GITHUB_API_URL, "https://api.github.com");
  return {
    api,
    graphql: env.GITHUB_GRAPHQL_URL || `${api.replace(/\/v3$/, "")}/graphql`,
    site: base(env.GITHUB_SERVER_URL, "https://github.com"),
    token: env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim() || undefined,
  };
}

export const hackerNewsApi = (env: ResearchAccess["env"]): string =>
  base(env.IDEASMITH_HN_URL, "https://hn.algolia.com/api/v1");
