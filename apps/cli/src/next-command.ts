import type { Context } from "./context.ts";

const shellWord = (word: string): string => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The command that takes the run up again from where the user stands. An endpoint and a server list are never stored, so they are repeated. */
export function resumeCommand({ env, flags, terminal }: Context, runId: string, ...extra: string[]): string {
  const program = env.npm_lifecycle_event === "start" ? "npm start --" : "ideasmith";
  const endpoint = flags.endpoint ? ["--endpoint", flags.endpoint] : [];
  const words = [
    runId,
    ...extra,
    ...endpoint,
    ...(flags.mcpConfig ? ["--mcp-config", flags.mcpConfig] : []),
    ...(terminal.interactive && !flags.yes ? [] : ["--yes"]),
  ];
  return `${program} resume ${words.map(shellWord).join(" ")}`;
}
