import type { JobKind, JobRequest, Report, RunState } from "@ideasmith/protocol";
import type { Block } from "./blocks.ts";
import type { RunProgress } from "./runs/progress.ts";

/** How one kind of job is put into words. */
export interface JobReport<Kind extends JobKind> {
  name: string;
  /** Heads the go-ahead. `runs` is given for a batch. */
  title(request: JobRequest<Kind>, runs?: number): string;
  /** What will limit the result. */
  notes?(request: JobRequest<Kind>): string[];
  /** Where its progress is more than its tasks and its bracket. */
  progress?(state: RunState, request: JobRequest<Kind>): RunProgress;
  /** Where it can sum up an unfinished run better than by its tasks' results. */
  soFar?(state: RunState, request: JobRequest<Kind>): Block[];
  /** What a person reads first. */
  summary(report: Report<Kind>): Block[];
  whole(report: Report<Kind>): Block[];
  /** Introduces the first of its files. */
  mainFile(report: Report<Kind>): string;
}
