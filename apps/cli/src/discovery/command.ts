import type { DiscoveryRequest } from "@ideasmith/protocol";
import type { CommandResult } from "../command-result.ts";
import type { Context } from "../context.ts";
import type { Fields } from "../fields.ts";
import { launch } from "../launch.ts";

export function discoveryAdvice(request: DiscoveryRequest | null | undefined): string[] {
  const isAimless =
    request?.scopes.some(({ profile }) => !profile) &&
    [request.focus, request.themes, request.portfolio].flat().length === 0;
  return [
    ...(isAimless ? ['With no --focus, the model picks the markets. Try --focus "a market that you know".'] : []),
    ...(request?.portfolio.length === 0 ? ["For features, run `ideasmith init` or add --product ."] : []),
  ];
}

export async function run(context: Context<Fields<"discover">>): Promise<CommandResult> {
  const prepared = await (await context.connect()).prepare({ kind: "discover", ...context.fields });
  return launch(context, prepared, discoveryAdvice(prepared.preview?.request));
}
