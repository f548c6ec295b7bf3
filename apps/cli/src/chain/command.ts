import { required } from "@ideasmith/rubrics";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import { type CauseFlags, offerProfile, parseCauses } from "../diagnosis/command.ts";
import { discoveryAdvice } from "../discovery/command.ts";
import { readOperands } from "../fields.ts";
import { launch } from "../launch.ts";

export async function run(context: Context<CauseFlags<"run">>): Promise<CommandResult> {
  const { cause, ...fields } = context.fields;
  const client = await context.connect();
  const request = { kind: "run", ...fields, cause: parseCauses(cause), ...(await readOperands(context)) } as const;
  let prepared = await client.prepare(request);
  if (await offerProfile(context, prepared.preview?.request.diagnosis)) prepared = await client.prepare(request);
  const { discovery, forge } = required(prepared.preview, "the plan").request;
  const lite =
    forge.mode === "full" ? ["--lite forges with four contenders, for under half of the forge's calls."] : [];
  return launch(context, prepared, [...discoveryAdvice(discovery), ...lite]);
}
