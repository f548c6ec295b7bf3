import { Focus } from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { listed } from "@ideasmith/rubrics";
import { CONFIG_FILE, conforming, digestWorkspace, readSetup, readTemplate } from "@ideasmith/workspace";
import { z } from "zod";
import type { JobReader } from "../job-reader.ts";
import { recipientFor, recipientText } from "./recipients.ts";

export const DISCOVERY_CHOICES = {
  /** A name in the registry, or a folder. */
  product: z.string().optional(),
  /** Search anew, instead of reusing research from the last 30 days. */
  refresh: z.boolean().optional(),
};

export const DISCOVERY_READER: JobReader<"discover", typeof DISCOVERY_CHOICES> = {
  fields: DISCOVERY_CHOICES,
  async read(reader, { product, refresh = false, ...request }) {
    const { context, gate } = reader;
    const setup = await readSetup(context.cwd);
    // A template that cannot be read should stop the run before it is paid for, not after.
    await readTemplate(context.cwd);
    const sources = await reader.sources();
    const asked = [request.focus ?? []].flat();
    const focus = asked.length > 0 ? asked : conforming(Focus, setup.config.focus_areas, `${CONFIG_FILE}, focus_areas`);
    const conditions = [sources?.toSorted(), request.language ?? (await context.settings()).file.language];
    const workspace = await digestWorkspace(gate, setup, { mode: request.mode, product, focus, refresh, conditions });
    const recipients = workspace.scopes
      .flatMap(({ profile }) => recipientFor(context, setup, profile?.name ?? null) ?? [])
      .map(recipientText);
    const said = [
      workspace.scopes.some(({ customers }) => customers.signals.length > 0) &&
        "A sample of the exports goes to the model, without names or contact details, and to no search service.",
      `Urgent ideas and failed sources go to ${listed(["the terminal", ...new Set(recipients)])}.`,
      setup.ignored.length > 0 && `${CONFIG_FILE} has keys that mean nothing here: ${setup.ignored.join(", ")}.`,
    ];
    const remarks = said.flatMap((text) => (text ? [paragraph(text)] : []));
    return { input: { ...request, workspace, focus, sources }, remarks };
  },
};
