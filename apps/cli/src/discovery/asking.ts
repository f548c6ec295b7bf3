import { DiscoveryMode, type DiscoverySubmission, Focus } from "@ideasmith/protocol";
import { type Block, paragraph } from "@ideasmith/reports";
import { listed } from "@ideasmith/rubrics";
import { type Asked, CONFIG_FILE, digestWorkspace, readSetup, readTemplate } from "@ideasmith/workspace";
import type { Usual } from "../launch.ts";
import type { Session } from "../session.ts";
import { checked } from "../settings.ts";
import { sourcesFor } from "../sources.ts";
import { recipientFor, recipientText } from "./recipients.ts";

export type Wish = Omit<Asked, "conditions">;

export function wishOf({ flags }: Session): Wish {
  return {
    mode: checked("--mode", DiscoveryMode, flags.mode),
    product: flags.product,
    focus: checked("--focus", Focus, flags.focus) ?? [],
    refresh: flags.refresh ?? false,
  };
}

/** Reads the workspace into a submission, with what its go-ahead should say of that. */
export async function discoveryOf(
  session: Session,
  wish: Wish,
  { terms }: Usual,
): Promise<{ submission: Required<Pick<DiscoverySubmission, "workspace">> & DiscoverySubmission; remarks: Block[] }> {
  const { cwd, gate } = session;
  const setup = await readSetup(cwd);
  // A template that cannot be read should stop the run before it is paid for, not after.
  await readTemplate(cwd);
  const { sources, remarks } = await sourcesFor(session);
  const focus =
    wish.focus.length > 0
      ? wish.focus
      : (checked(`${CONFIG_FILE}, focus_areas`, Focus, setup.config.focus_areas) ?? []);
  const digest = await digestWorkspace(gate, setup, {
    ...wish,
    focus,
    conditions: [sources?.toSorted(), terms.language],
  });

  const recipients = new Set(
    digest.scopes
      .flatMap(({ profile }) => recipientFor(session, setup, profile?.name ?? null) ?? [])
      .map(recipientText),
  );
  const said = [
    digest.scopes.some(({ customers }) => customers.signals.length > 0) &&
      "A sample of the exports goes to the model, without names or contact details, and to no search service.",
    `Urgent ideas and failed sources go to ${listed(["the terminal", ...recipients])}.`,
    setup.ignored.length > 0 && `${CONFIG_FILE} has keys that mean nothing here: ${setup.ignored.join(", ")}.`,
  ];
  return {
    submission: { kind: "discover", workspace: digest, focus, sources, ...terms },
    remarks: [...remarks, ...said.flatMap((text) => (text ? [paragraph(text)] : []))],
  };
}
