import { NO_USAGE, type Outcome, type Retrieval, Survey } from "@ideasmith/protocol";
import type { TaskInput } from "@ideasmith/rubrics";
import type { ResearchAccess } from "@ideasmith/workspace";
import { catalogueOf } from "./catalogue.ts";
import { keyRemover } from "./secrets.ts";
import { Source } from "./source.ts";

export { gitHubAccess } from "./access.ts";

export const loadNotices = (): Promise<typeof import("./web/notices.ts")> => import("./web/notices.ts");

export interface Researcher {
  survey: Survey;
  handlers: {
    survey(): Promise<Outcome<Survey>>;
    lookup(input: TaskInput<"lookup">, attempt: null, signal: AbortSignal): Promise<Outcome<Retrieval>>;
  };
  /** Ends the servers that were started. */
  close(): Promise<void>;
}

/** Nothing is started or reached until a lookup asks for it. */
export function openResearch(access: ResearchAccess): Researcher {
  const { definitions, unusable } = catalogueOf(access);
  const survey = Survey.parse({ sources: definitions, unusable });
  const withoutKeys = keyRemover(access);
  const sources = definitions.map((definition) => ({ ...definition, source: new Source(definition, withoutKeys) }));

  return {
    survey,
    handlers: {
      async survey() {
        // Lookups follow, and would each wait for this. One whose source fails to load reports that itself.
        await Promise.allSettled(sources.map(({ source }) => source.load()));
        return { status: "ok", output: survey, model: "research", usage: NO_USAGE };
      },
      async lookup({ source: wanted, lookup }, _, signal) {
        const { source } =
          sources.find(({ name, reaches }) => name === wanted.name && reaches === wanted.reaches) ?? {};
        // Another server under the same name would get queries that nobody agreed to send it.
        if (!source) {
          const problem = `The run began with the source ${wanted.name} (${wanted.reaches}), which this research agent does not have.`;
          return {
            status: "blocked",
            problem,
            hint: "Resume with the same list of MCP servers and the same keys as before.",
          };
        }
        return { status: "ok", output: await source.lookUp(lookup, signal), model: wanted.name, usage: NO_USAGE };
      },
    },
    close: async () => void (await Promise.all(sources.map(({ source }) => source.close()))),
  };
}
