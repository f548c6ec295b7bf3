import type { ClientOptions } from "@ideasmith/client";
import { parseField } from "@ideasmith/protocol";
import { z } from "zod";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { isPath, tellOfDamage, untilStopped } from "../run-result.ts";

const Token = z.string().regex(/^[\w.~-]{8,200}$/, "must be 8 to 200 letters, digits, - or _");

export async function run(context: Context<ClientOptions & { host?: string; port?: number }>): Promise<CommandResult> {
  const { flags, operands, terminal, services } = context;
  const { host, port, ...options } = context.fields;
  const [wanted] = operands;
  parseField("port", z.int().max(65_535), port);
  const client = await context.connect(options);
  const token = parseField("IDEASMITH_VIEW_TOKEN", Token, client.env.IDEASMITH_VIEW_TOKEN || undefined);
  const file = wanted && isPath(wanted) ? client.runs.readFile(wanted) : undefined;
  if (file) tellOfDamage(context, file.state);
  await client.connect();
  const opened = wanted && !file ? (await client.runs.read(wanted)).state.id : undefined;
  const server = await services.servePage(client, { host, port, token, file: file?.records });
  const url = server.urlOf(opened);
  terminal.print(flags.json ? JSON.stringify({ url }) : url);
  terminal.say("Open that address in a browser. Ctrl-C stops the page.");
  return untilStopped(context, client).finally(server.close);
}
