/** The options of every command, as typed. Each command has only some of them. */
export interface Flags {
  json?: boolean;
  estimate?: boolean;
  yes?: boolean;
  maxUsd?: string;
  maxCalls?: string;
  model?: string;
  judgeModel?: string;
  endpoint?: string;
  language?: string;
  file?: string;
  lite?: boolean;
  full?: boolean;
  panel?: boolean;
  judging?: string;
  constraint?: string[];
  force?: boolean;
  answer?: string;
  pick?: string;
  transcript?: boolean;
  limit?: string;
  detach?: boolean;
  each?: string;
  parallel?: string;
  export?: string;
  prune?: boolean;
  olderThan?: string;
  output?: string;
  check?: boolean;
  mcpConfig?: string;
  all?: boolean;
  offline?: boolean;
  cause?: string[];
  pivots?: boolean;
  research?: boolean;
  from?: string;
  top?: string;
  sources?: string;
  mode?: string;
  product?: string;
  focus?: string[];
  refresh?: boolean;
  status?: string;
  route?: string;
  note?: string;
  workflow?: boolean;
  once?: boolean;
  every?: string;
  monthlyUsd?: string;
  monthlyCalls?: string;
  html?: boolean;
  port?: string;
  host?: string;
  arms?: string;
  planted?: string | true;
  controls?: string;
  evaluatorModel?: string;
  judge?: boolean;
}

export type CommandName =
  | "forge"
  | "diagnose"
  | "run"
  | "discover"
  | "eval"
  | "ideas"
  | "watch"
  | "resume"
  | "show"
  | "view"
  | "mcp"
  | "runs"
  | "cancel"
  | "doctor"
  | "init"
  | "agent";

export interface Invocation {
  command: CommandName;
  operands: string[];
  flags: Flags;
}
