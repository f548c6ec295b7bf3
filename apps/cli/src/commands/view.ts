import { z } from "zod";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { deskOf } from "../hosting/desk.ts";
import { Host } from "../hosting/host.ts";
import { isPath, readJournal } from "../journal-given.ts";
import { inSession } from "../session.ts";
import { checked, numeric, readSettings } from "../settings.ts";

const Port = numeric(z.int().max(65_535));
const Token = z.string().regex(/^[\w.~-]{8,200}$/, "must be 8 to 200 letters, digits, - or _");

export async function view(context: Context): Promise<CommandResult> {
  const { flags, env, operands, terminal } = context;
  const [wanted] = operands;
  const port = checked("--port", Port, flags.port);
  const token = checked("IDEASMITH_VIEW_TOKEN", Token, env.IDEASMITH_VIEW_TOKEN || undefined);
  const { EXAMPLE_JOURNAL, servePage } = await import("@ideasmith/web");
  const file = wanted && isPath(wanted) ? readJournal(context, wanted) : undefined;
  const journals = new Map([["~example", readJournal(context, EXAMPLE_JOURNAL)]]);
  if (file) journals.set("~file", file);

  return inSession(context, await readSettings(context), async (session) => {
    const opened = file ? "~file" : wanted && (await session.client.read(wanted)).id;
    const host = new Host(session, { showsCap: true });
    const server = await servePage({ desk: deskOf(host), journals, host: flags.host, port, token });
    const url = server.urlOf(opened);
    terminal.print(flags.json ? JSON.stringify({ url }) : url);
    terminal.say("Open that address in a browser. Ctrl-C stops the page.");

    return host.untilStopped().finally(server.close);
  });
}
