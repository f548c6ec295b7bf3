import type { Lookup, Want } from "@ideasmith/protocol";
import type { CallTool, Hit } from "../reader.ts";

/** What a parser may do with a server. */
export interface Server {
  call: CallTool;
  /** Whether the tool's schema lists this argument. */
  takes(tool: string, argument: string): boolean;
  /** Reads a page that a result named, from a public address only. Gives nothing if that fails. */
  readCited(url: string): Promise<Hit | undefined>;
}

/** How one kind of server is asked and understood. */
export interface Vendor {
  /** The only tools that are ever called. */
  tools: string[];
  offers: Want[];
  /** Whether the pages that it names are read from their own sites. */
  readsPages?: boolean;
  limits?: { budget?: number; perSecond?: number; timeoutSeconds?: number };
  /** What a server that is started here needs in its environment. */
  variables?(timeoutSeconds: number): Record<string, string>;
  read(lookup: Lookup, server: Server): Promise<Hit[]>;
}
