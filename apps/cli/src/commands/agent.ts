import { SetupError, type SwarmRole } from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "../command-result.ts";
import type { Context } from "../context.ts";

export async function run(context: Context<{ check?: boolean; output?: string }>): Promise<CommandResult> {
  const { services, operands, flags, fields, signal } = context;
  const role = operands[0] as SwarmRole;
  if (fields.check) {
    if (await services.isRoleHealthy(role))
      return { exit: EXIT.completed, json: { role, status: "ok" }, result: [paragraph(`The ${role} answers.`)] };
    throw new SetupError(`No ${role} on this machine answers through the broker.`, {
      code: "roles-missing",
      roles: [role],
    });
  }
  await services.serveRole(role, { mcpConfig: flags.mcpConfig, output: fields.output, signal });
  return { exit: EXIT.completed, json: { role, status: "stopped" } };
}
