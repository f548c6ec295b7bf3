import { Argument, InvalidArgumentError, Option } from "commander";

export const flag = (names: string, help: string): Option => new Option(names, help);

export const numeric = (names: string, help: string): Option =>
  flag(names, help).argParser((text) => {
    if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text)) return Number(text);
    throw new InvalidArgumentError("It must be a number such as 5 or 2.50.");
  });

export const repeated = (names: string, help: string): Option =>
  flag(names, `${help}; repeatable`).argParser((text, earlier: string[] = []) => [...earlier, text]);

export const MODELS = [
  flag("--model <name>", 'the model for every role: claude-…, one at the endpoint, or "local"'),
  flag("--judge-model <name>", "another model to judge"),
  flag("--debate-model <name>", "a cheaper model for openings and rebuttals"),
  flag("--endpoint <url>", "an OpenAI-compatible server, such as Ollama or llama-server"),
];

export const SPENDING = [
  ...MODELS,
  flag("--estimate", "print the calls, the cost and the cap, and stop"),
  flag("--yes", "go ahead without asking"),
  numeric("--max-usd <amount>", "the most that the whole run may cost"),
  numeric("--max-calls <count>", "the most calls that the whole run may make"),
  flag("--detach", "with NATS_URL: leave the run to the swarm, and return at once"),
  flag("--language <name>", "the language of all prose (default: that of the idea)"),
];

export const SERVERS = flag(
  "--mcp-config <file>",
  "a list of MCP servers, such as .mcp.json, in place of the default ones",
);

export const SOURCES = [
  SERVERS,
  flag("--sources <names>", 'only these research sources, with commas between them, or "none"'),
];

export const DISCOVERY = [
  flag("--mode <what>", "what to look for (default: both)").choices(["features", "products", "both"]),
  flag("--product <name>", "features for one product: a name in the registry, or a folder such as ."),
  repeated("--focus <text>", "a market or a theme to keep to"),
  flag("--refresh", "search anew, instead of reusing research from the last 30 days"),
];

export const FOUNDER = flag("--founder <text>", "who you are: skills, cash, time, ambition and country");

export const QUICK = flag("--quick", "the memo with no tournament, in five calls").conflicts([
  "lite",
  "full",
  "panel",
  "judging",
]);

export const IDEA = [
  FOUNDER,
  new Argument("[idea...]", 'the idea, the slug or folder of a known one, or "-" to read it from standard input'),
  flag("--file <path>", "read the idea from a file"),
  flag("--force", "go on even if the idea is vague, several ideas, or in a run fatally weak"),
];

export const FORGE = [
  flag("--lite", "four contenders instead of eight, for under half the calls"),
  flag("--full", "eight contenders (the default)").conflicts("lite"),
  flag("--judging <how>", "readings of each match").choices(["single", "both-orders"]),
  flag("--panel", "three judges for the final"),
  flag("--no-panel", "one judge for the final (the default)"),
  repeated("--constraint <text>", "bind every variant and edit"),
];

export const DIAGNOSIS = [
  repeated("--cause <dimension=type>", "class a weakness yourself, as in demand=addressable"),
  flag("--no-pivots", "propose no pivots"),
];

export const EVALUATOR = flag("--evaluator-model <name>", "in an evaluation, another model to compare the results");
