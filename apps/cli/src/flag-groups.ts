import { type Command, InvalidArgumentError, Option } from "commander";

export function number(text: string): number {
  if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number such as 5 or 2.50.");
}

export const withModels = (command: Command): Command =>
  command
    .option("--model <name>", 'the model for every role: claude-…, one at the endpoint, or "local"')
    .option("--judge-model <name>", "another model to judge")
    .option("--endpoint <url>", "an OpenAI-compatible server, such as Ollama or llama-server");

export const spending = (command: Command): Command =>
  withModels(command)
    .option("--estimate", "print the calls, the cost and the cap, and stop")
    .option("--yes", "go ahead without asking")
    .option("--max-usd <amount>", "the most that the whole run may cost", number)
    .option("--max-calls <count>", "the most calls that the whole run may make", number)
    .option("--detach", "with NATS_URL: leave the run to the swarm, and return at once")
    .option("--language <name>", "the language of all prose (default: that of the idea)");

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const withServers = (command: Command): Command =>
  command.option("--mcp-config <file>", "a list of MCP servers, such as .mcp.json, in place of the default ones");

export const withSources = (command: Command): Command =>
  withServers(command).option("--sources <names>", 'only these research sources, with commas between them, or "none"');

export const researching = (command: Command): Command => withSources(spending(command));

export const discovering = (command: Command): Command =>
  command
    .addOption(
      new Option("--mode <what>", "what to look for (default: both)").choices(["features", "products", "both"]),
    )
    .option("--product <name>", "features for one product: a name in the registry, or a folder such as .")
    .option("--focus <text>", "a market or a theme to keep to; repeatable", collect)
    .option("--refresh", "search anew, instead of reusing research from the last 30 days");

export const takingAnIdea = (command: Command): Command =>
  command
    .argument("[idea...]", 'the idea, the slug or folder of a known one, or "-" to read it from standard input')
    .option("--file <path>", "read the idea from a file")
    .option("--force", "go on even if the idea is vague, several ideas, or in a run fatally weak")
    // An idea may begin with a dash, so the command itself tells those from mistyped options.
    .allowUnknownOption();

export const forging = (command: Command): Command =>
  command
    .option("--lite", "four contenders instead of eight, for under half the calls")
    .addOption(new Option("--full", "eight contenders (the default)").conflicts("lite"))
    .addOption(new Option("--judging <how>", "readings of each match").choices(["single", "both-orders"]))
    .option("--panel", "three judges for the final")
    .option("--no-panel", "one judge for the final (the default)")
    .option("--constraint <text>", "bind every variant and edit; repeatable", collect);

export const diagnosing = (command: Command): Command =>
  command
    .option("--cause <dimension=type>", "class a weakness yourself, as in demand=addressable; repeatable", collect)
    .option("--no-pivots", "propose no pivots");

export const evaluating = (command: Command): Command =>
  command.option("--evaluator-model <name>", "in an evaluation, another model to compare the results");
