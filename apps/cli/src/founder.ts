import type { PreparedRun } from "@ideasmith/client";
import type { JobKind } from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import type { Context } from "./context.ts";

const WHY =
  "Good advice depends on who you are: your skills and contacts, cash, time, ambition (a side income, a living, a large company) and country. Your answer goes to the model, but to no search.";

/** Asks a person once who they are, and plans again if they say. A request that is refused asks nothing. */
export async function withFounder<Kind extends JobKind>(
  { terminal, flags, fields, connect }: Context<{ founder?: string | undefined }>,
  prepare: () => Promise<PreparedRun<Kind>>,
): Promise<PreparedRun<Kind>> {
  const prepared = await prepare();
  if (!prepared.preview || fields.founder || !terminal.interactive || flags.yes || flags.estimate) return prepared;
  const client = await connect();
  const { known, asked } = await client.founder();
  if (known || asked) return prepared;
  terminal.tell([paragraph(WHY)]);
  const answer = await terminal.text("Who are you? Press Enter to skip.");
  const file = client.saveFounder(/^skip$/i.test(answer) ? "" : answer);
  terminal.say(file ? `It is kept in ${file}.` : "You will not be asked again. --founder says it for one run.");
  return file ? prepare() : prepared;
}
