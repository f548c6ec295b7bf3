import { EvalIdea, MOST_EVAL_IDEAS } from "@ideasmith/protocol";
import { ideasRead } from "@ideasmith/reports";
import { z } from "zod";
import { withForgeSettings } from "../forge/reader.ts";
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
    const forging = ideas || request.planted ? await withForgeSettings(reader, request) : {};
    return { input: { ...request, ...forging, ideas }, remarks: ideas && ideasRead([...new Set(ideas)]) };
  },
};
