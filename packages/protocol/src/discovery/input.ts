import { z } from "zod";
import { COMMON_FIELDS, RESEARCH_FIELDS } from "../common-fields.ts";
import { DiscoveryMode, Focus, WorkspaceDigest } from "./request.ts";

export const DISCOVERY_FIELDS = {
  focus: z.union([Focus.element, Focus]).optional(),
  workspace: WorkspaceDigest.optional().describe("A client's digest of the user's files. A plain publish has none."),
};

export const DiscoveryInput = z.strictObject({
  kind: z.literal("discover"),
  mode: DiscoveryMode.optional(),
  ...DISCOVERY_FIELDS,
  ...RESEARCH_FIELDS,
  ...COMMON_FIELDS,
});
export type DiscoveryInput = z.infer<typeof DiscoveryInput>;
