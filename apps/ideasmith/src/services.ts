import type { Services } from "@ideasmith/cli";
import manifest from "../../../package.json" with { type: "json" };
import { createClient } from "./index.ts";

/** Each server is loaded only by the command that starts it. */
export const SERVICES: Services = {
  createClient,
  servePage: async (client, options) => (await import("@ideasmith/web")).servePage(client, options),
  fileToShare: async ({ state, summary }) =>
    (await import("@ideasmith/web")).fileToShare(state, summary.status === "running"),
  serveAssistant: async (client, ceiling) =>
    (await import("@ideasmith/mcp")).serveAssistant(client, ceiling, manifest.version),
  serveRole: async (role, options) =>
    (await import("./swarm-role.ts")).serveRole(role, { ...options, version: manifest.version }),
  isRoleHealthy: async (role) => (await import("./swarm-role.ts")).isRoleHealthy(role),
};
