import type { ResumeOptions } from "@ideasmith/client";
import { badRequest } from "@ideasmith/protocol";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { withEvaluator } from "../fields.ts";
import { withGoAhead, withoutGoAhead } from "../go-ahead.ts";
import { followRun } from "../launch.ts";
import { askAbout, capFlags, pauseResult, resumeCommand } from "../pauses.ts";
import { failedResult, tellOfDamage } from "../run-result.ts";

export async function run(context: Context<ResumeOptions & { language?: string }>): Promise<CommandResult> {
  const { operands, flags, terminal } = context;
  const { language, ...fields } = context.fields;
  const client = await context.connect();
  const { state, stopped } = await client.runs.read(operands[0]);
  const { id } = state;
  if (state.finished)
    return client.follow(id).then(
      (run) => followRun(context, run),
      (error: unknown) => failedResult(context, client, error, id),
    );
  if (language !== undefined && language !== state.requested?.request.language)
    throw badRequest("A run keeps the language that it began with.", { hint: "Start a new run to change it." });
  tellOfDamage(context, state);

  let options: ResumeOptions = withEvaluator(fields);
  let prepared = await client.prepareResume(id, options);
  const { answer, pick, force, detach: _, ...terms } = options;
  const isOpen =
    state.waiting?.reason === "cap"
      ? Object.keys(terms).length === 0
      : state.waiting && "about" in state.waiting && !(answer ?? pick ?? force);
  if (isOpen && stopped && "waiting" in stopped && !flags.estimate) {
    // This writes the report that a person is to choose from.
    await client.follow(id);
    const reply = terminal.interactive && (await askAbout(context, stopped));
    if (!reply) return pauseResult(context, stopped);
    options = { ...options, ...reply };
    prepared = await client.prepareResume(id, options);
  }
  return withGoAhead(context, prepared, {
    agreed: async () => followRun(context, await prepared.start()),
    declined: async () => ({ ...withoutGoAhead(id), next: resumeCommand(context, id, ...capFlags(fields)) }),
  });
}
