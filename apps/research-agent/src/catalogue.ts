import type { ToolError } from "@ideasmith/protocol";
import type { ResearchAccess } from "@ideasmith/workspace";
import { gitHubAccess, hackerNewsApi } from "./access.ts";
import { serverSources } from "./mcp/servers.ts";
import type { SourceDefinition } from "./source.ts";

const USUAL = { budget: 40, perSecond: 10, timeoutSeconds: 30 };

function builtInSources({ env, settings }: ResearchAccess): SourceDefinition[] {
  const gitHub = gitHubAccess(env);
  const allowed = [...(settings.allowPrivate ?? []), ...(env.IDEASMITH_ALLOW_PRIVATE?.split(",") ?? [])].map((host) =>
    host.trim(),
  );
  const privateUrls = env.IDEASMITH_PRIVATE_URLS?.split(/\s+/);
  return [
    {
      ...USUAL,
      name: "hackernews",
      reaches: new URL(hackerNewsApi(env)).host,
      offers: ["community"],
      open: async () => ({ read: (await import("./web/hacker-news.ts")).hackerNews(hackerNewsApi(env)) }),
    },
    {
      ...USUAL,
      name: "github",
      reaches: new URL(gitHub.api).host,
      // GitHub shows discussions only to a token.
      offers: gitHub.token ? ["releases", "issues", "discussions"] : ["releases", "issues"],
      open: async () => ({ read: (await import("./web/github.ts")).gitHub(gitHub) }),
    },
    {
      ...USUAL,
      budget: 100,
      name: "feeds",
      reaches: "the feeds and pages in your settings",
      offers: ["feed", "page"],
      open: async () => ({ read: (await import("./web/feeds.ts")).feedsAndPages({ allowed, privateUrls }) }),
    },
  ];
}

/** Every source that these settings give, with the user's own limits put in. */
export function catalogueOf(access: ResearchAccess): { definitions: SourceDefinition[]; unusable: ToolError[] } {
  const { definitions: servers, unusable } = serverSources(access);
  const builtIn = builtInSources(access).filter(({ name }) => !servers.some((server) => server.name === name));
  const limited = (definition: SourceDefinition): SourceDefinition => {
    const own = access.settings.sources?.[definition.name];
    const { budget = definition.budget, perSecond = definition.perSecond } = own ?? {};
    return { ...definition, budget, perSecond, timeoutSeconds: own?.timeoutSeconds ?? definition.timeoutSeconds };
  };
  const definitions = [...servers, ...builtIn].map(limited);
  return { definitions, unusable: unusable.filter(({ source }) => !definitions.some(({ name }) => name === source)) };
}
