import { badField, DiscoveryMode, Mode } from "@ideasmith/protocol";
import type { Block } from "@ideasmith/reports";
import { bareDossier } from "@ideasmith/workspace";
import { readSubject } from "../diagnosis/reader.ts";
import { DISCOVERY_CHOICES, DISCOVERY_READER } from "../discovery/reader.ts";
import { withForgeSettings } from "../forge/reader.ts";
import { readFounder, statedFounder } from "../founder.ts";
import { findIdea, IDEA_FIELDS } from "../given-idea.ts";
import type { JobReader } from "../job-reader.ts";

const FIELDS = { ...IDEA_FIELDS, ...DISCOVERY_CHOICES };

export const CHAIN_READER: JobReader<"run", typeof FIELDS> = {
  fields: FIELDS,
  async read(reader, { idea, slug, file, product, refresh, ...request }) {
    const given = await findIdea(reader.gate, { idea, slug, file });
    const mode = DiscoveryMode.safeParse(request.mode).data;
    const ofDiscovery = { mode, product, refresh, focus: request.focus };
    const [misplaced] = Object.entries({ top: request.top, ...ofDiscovery }).find(([, value]) => value) ?? [];
    if (given && misplaced) throw badField(misplaced, "with an idea there is no discovery, so it has no place");
    const forging = await withForgeSettings(reader, { ...request, mode: Mode.safeParse(request.mode).data });
    const stated = await statedFounder(reader, request.founder);
    const { founder, remarks } = await readFounder(reader, stated, given);
    const subject = given
      ? await readSubject(reader.gate, given, stated)
      : { input: { dossier: await bareDossier(reader.gate, !stated) }, remarks: [] };
    const input = { ...request, ...subject.input, ...forging, founder, sources: await reader.sources() };
    const withRemarks = (read: { remarks?: Block[] | undefined }): Block[] => [...(read.remarks ?? []), ...remarks];
    if (given) return { ...subject, input, remarks: withRemarks(subject) };
    const { language } = request;
    const discovery = await DISCOVERY_READER.read(reader, { kind: "discover", ...ofDiscovery, language });
    const { workspace, focus } = discovery.input;
    return { ...discovery, input: { ...input, workspace, focus }, remarks: withRemarks(discovery) };
  },
};
