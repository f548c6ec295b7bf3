import { EvalIdea, MOST_EVAL_IDEAS } from "@ideasmith/protocol";
import { ideasRead } from "@ideasmith/reports";
import { z } from "zod";
import { withForgeSettings } from "../forge/reader.ts";
import { readFounder } from "../founder.ts";
import { readIdeasIn } from "../given-idea.ts";
import type { JobReader } from "../job-reader.ts";

const FIELDS = {
  /** A file with one idea on each line. */
  file: z.string().optional(),
};

export const EVAL_READER: JobReader<"eval", typeof FIELDS> = {
  fields: FIELDS,
  async read(reader, { file, ...request }) {
    const limits = { most: MOST_EVAL_IDEAS, each: EvalIdea };
    const ideas = file === undefined ? request.ideas : await readIdeasIn(reader.gate, file, limits);
    if (!ideas && !request.planted) return { input: request };
    const forging = await withForgeSettings(reader, request);
    // The quick forge is an arm, so that setting does not make it the forge's mode.
    const mode = request.mode ?? (forging.mode === "quick" ? undefined : forging.mode);
    const { founder, remarks } = await readFounder(reader, request.founder);
    return {
      input: { ...request, ...forging, mode, founder, ideas },
      remarks: [...(ideas ? ideasRead([...new Set(ideas)]) : []), ...remarks],
    };
  },
};
