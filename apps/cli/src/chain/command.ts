import { required } from "@ideasmith/rubrics";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { type CauseFlags, parseCauses } from "../diagnosis/command.ts";
import { discoveryAdvice } from "../discovery/command.ts";
import { readOperands } from "../fields.ts";
import { cheaperModes } from "../forge/command.ts";
import { withFounder } from "../founder.ts";
import { launch } from "../launch.ts";

export async function run(context: Context<CauseFlags<"run">>): Promise<CommandResult> {
  const { cause, ...fields } = context.fields;
  const client = await context.connect();
  const request = { kind: "run", ...fields, cause: parseCauses(cause), ...(await readOperands(context)) } as const;
  const prepared = await withFounder(context, () => client.prepare(request));
  const { discovery, forge } = required(prepared.preview, "the plan").request;
  return launch(context, prepared, [...discoveryAdvice(discovery), ...cheaperModes(forge)]);
}
