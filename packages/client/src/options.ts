import { ModelOptions } from "@ideasmith/protocol";
import { isFolder } from "@ideasmith/workspace";
import { z } from "zod";

export interface ClientOptions extends Pick<ModelOptions, "model" | "judgeModel" | "debateModel"> {
  /** The workspace. By default, the working folder. */
  cwd?: string;
  /** By default, the process's. The workspace's `.env` lies under it. */
  env?: Record<string, string | undefined>;
  /** An OpenAI-compatible server. */
  endpoint?: string | undefined;
  /** A file that lists MCP servers, in place of the default ones. */
  mcpConfig?: string | undefined;
  /** Like the models, for every new run that names none of its own. */
  sources?: string | string[] | undefined;
  /** Gets what a person might want to know on the way. A lasting line matters after the run too. */
  onNotice?(line: string, lasting: boolean): void;
  /** Closes the client. The runs of this process are interrupted, and can be resumed. */
  signal?: AbortSignal;
}

/** @internal Strict, since a cap that was given here and passed over would be no cap. */
export const ClientOptions = z.strictObject({
  ...ModelOptions.shape,
  cwd: z.string().refine(isFolder, "is no folder").optional(),
  env: z.unknown().optional(),
  endpoint: z.string().optional(),
  mcpConfig: z.string().optional(),
  sources: z.union([z.string(), z.array(z.string())]).optional(),
  onNotice: z.function().optional(),
  signal: z.instanceof(AbortSignal).optional(),
});
