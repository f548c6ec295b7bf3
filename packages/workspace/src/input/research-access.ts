import type { ResearchSettings } from "./research-settings.ts";
import type { ServerList } from "./server-list.ts";

/** How this process reaches sources. It is an agent's own setting, and never part of a request. */
export interface ResearchAccess {
  settings: ResearchSettings;
  /** The servers of a file that the user named. They take the place of the default ones. */
  servers: ServerList | undefined;
  env: Record<string, string | undefined>;
  /** Where the default servers are started, away from the user's `.env` and `.npmrc`. */
  cache: string;
}
