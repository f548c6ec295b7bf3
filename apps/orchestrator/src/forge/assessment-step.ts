import { required } from "@ideasmith/rubrics";
import { briefOf, type ForgeContext } from "./forge-context.ts";

export async function assess(forge: ForgeContext): Promise<Pick<ForgeContext, "assessed">> {
  const { effects, evidence, intake } = forge;
  const input = { brief: briefOf({ ...forge, assessed: undefined }), findings: evidence?.findings ?? [] };
  const assessed = await effects.perform("assessment", { kind: "assessment", input, known: forge.assessed });
  await effects.note("assessed", { kind: "assessed", name: required(intake, "the intake").name, ...assessed });
  return { assessed };
}
