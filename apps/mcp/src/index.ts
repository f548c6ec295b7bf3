import type { Client } from "@ideasmith/client";
import type { CapOptions } from "@ideasmith/protocol";
import { serveTools } from "./server.ts";
import { createTools, INSTRUCTIONS } from "./tools.ts";

/** No run gets a cap above `ceiling`. */
export const serveAssistant = (client: Client, ceiling: CapOptions, version: string): Promise<void> =>
  serveTools(createTools(client, ceiling), INSTRUCTIONS, version);
