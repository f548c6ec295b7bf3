import { Argument, Command, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import type { CommandName, Flags, Invocation } from "./flags.ts";

const EXAMPLES = `
Examples:
  ideasmith forge "A shared tool shed for apartment blocks, unlocked by phone"
  ideasmith forge --file idea.md --lite --max-usd 2 --yes
  ideasmith diagnose "Voice notes turned into quotes, for plumbers"
  ideasmith discover --focus "software for veterinary clinics"
  ideasmith view

Exit codes: 0 done, 1 failed, 2 bad input, 3 waiting for you, 130 interrupted.`;

const withModels = (command: Command): Command =>
  command
    .option("--model <name>", 'the model for every role: claude-…, one at the endpoint, or "local"')
    .option("--judge-model <name>", "another model to judge")
    .option("--endpoint <url>", "an OpenAI-compatible server, such as Ollama or llama-server");

const spending = (command: Command): Command =>
  withModels(command)
    .option("--estimate", "print the calls, the cost and the cap, and stop")
    .option("--yes", "go ahead without asking")
    .option("--max-usd <amount>", "the most that the whole run may cost")
    .option("--max-calls <count>", "the most calls that the whole run may make")
    .option("--detach", "with NATS_URL: leave the run to the swarm, and return at once")
    .option("--language <name>", "the language of all prose (default: that of the idea)");

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

const withServers = (command: Command): Command =>
  command.option("--mcp-config <file>", "a list of MCP servers, such as .mcp.json, in place of the default ones");

const withSources = (command: Command): Command =>
  withServers(command).option("--sources <names>", 'only these research sources, with commas between them, or "none"');

const researching = (command: Command): Command => withSources(spending(command));

const discovering = (command: Command): Command =>
  command
    .addOption(
      new Option("--mode <what>", "what to look for (default: both)").choices(["features", "products", "both"]),
    )
    .option("--product <name>", "features for one product: a name in the registry, or a folder such as .")
    .option("--focus <text>", "a market or a theme to keep to; repeatable", collect)
    .option("--refresh", "search anew, instead of reusing research from the last 30 days");

const takingAnIdea = (command: Command): Command =>
  command
    .argument("[idea...]", 'the idea, the slug or folder of a known one, or "-" to read it from standard input')
    .option("--file <path>", "read the idea from a file")
    .option("--force", "go on even if the idea is vague, several ideas, or in a run fatally weak")
    // An idea may begin with a dash, so the command itself tells those from mistyped options.
    .allowUnknownOption();

const forging = (command: Command): Command =>
  command
    .option("--lite", "four contenders instead of eight, for under half the calls")
    .addOption(new Option("--full", "eight contenders (the default)").conflicts("lite"))
    .addOption(new Option("--judging <how>", "readings of each match").choices(["single", "both-orders"]))
    .option("--panel", "three judges for the final")
    .option("--no-panel", "one judge for the final (the default)")
    .option("--constraint <text>", "bind every variant and edit; repeatable", collect);

const diagnosing = (command: Command): Command =>
  command
    .option("--cause <dimension=type>", "class a weakness yourself, as in demand=addressable; repeatable", collect)
    .option("--no-pivots", "propose no pivots");

const evaluating = (command: Command): Command =>
  command.option("--evaluator-model <name>", "in an evaluation, another model to compare the results");

/** Throws a CommanderError for bad usage, and after printing help or the version. */
export function parseCommandLine(words: string[]): Invocation {
  let invocation: Invocation | undefined;
  const program: Command = new Command("ideasmith")
    .description("Discovers, diagnoses and hardens product ideas, under a spending cap.")
    .version(manifest.version, "--version")
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const add = (command: CommandName, description: string): Command =>
    program
      .command(command)
      .description(description)
      .option("--json", "print one JSON document")
      .action(function () {
        invocation = { command, operands: this.args, flags: this.opts<Flags>() };
      });

  forging(takingAnIdea(researching(add("forge", "harden one idea in a debate tournament"))))
    .addOption(new Option("--each <path>", "forge every line of a file, under one go-ahead").conflicts("file"))
    .addOption(new Option("--parallel <count>", "with --each: runs open at a time (default: 8)").conflicts("detach"))
    .option("--research", "first gather evidence for the debaters")
    .addOption(new Option("--from <run>", "forge that run's result again").conflicts(["file", "each"]))
    .option("--note <text>", "your own objection, which the result is to answer");
  diagnosing(takingAnIdea(researching(add("diagnose", "score an idea, and find why it is weak and what would help"))))
    .addOption(new Option("--all", "every folder under memory/ideas").conflicts("file"))
    .option("--offline", "by the rules alone, with no call");
  forging(
    diagnosing(
      discovering(
        takingAnIdea(researching(add("run", "discover (or take your idea), diagnose, forge, and write a memo"))),
      ),
    ),
  ).option("--top <count>", "take the best discovered ideas, up to 5, without asking");
  discovering(researching(add("discover", "research a market or a product, and propose ideas with their evidence")));
  evaluating(forging(spending(add("eval", "measure the forge against cheaper ways to improve an idea"))))
    .argument("[file]", "one idea on each line")
    .option("--planted [count]", "instead, the 40 built-in ideas with a planted flaw, or the first few")
    .option("--arms <names>", "only these, with commas: seed, revised, best, refined, bracket, forge")
    .option("--controls <count>", "cases on which the judge and the evaluator are tested (default: 8)");
  add("ideas", "review discovered ideas, free of charge")
    .addArgument(new Argument("[action]").choices(["list", "show", "approve", "reject", "defer", "brief", "import"]))
    .argument("[slug]", "the idea, or for import a JSON or YAML file")
    .option("--note <text>", "why, kept with the decision")
    .option("--status <status>", "list only: proposed, approved, rejected or deferred")
    .option("--route <route>", "list only: brief, backlog or registry")
    .option("--limit <count>", "how many to list (default: 50)")
    .addOption(new Option("--yes").hideHelp());
  researching(add("watch", "run discovery on schedule and on events, within a monthly cap"))
    .option("--monthly-usd <amount>", "the most that all its runs may cost in a calendar month")
    .option("--monthly-calls <count>", "the most calls that they may make in one")
    .option("--once", "look once, run what is due, and stop: for cron")
    .option("--every <minutes>", "how often to look (default: 30)");

  evaluating(withServers(spending(add("resume", "go on with a run that was interrupted or is waiting"))))
    .argument("[id]", "the run (default: the latest)")
    .option("--answer <text>", "answer the questions about a vague idea")
    .option("--pick <number>", "choose one of several ideas")
    .option("--force", "go on with the idea as it is");

  add("show", "print a run's result, or how far it has come")
    .argument("[id]", "the run, or the path of its .jsonl journal (default: the latest)")
    .addOption(new Option("--transcript", "print the whole transcript as Markdown").conflicts("json"))
    .addOption(
      new Option("--export <path>", "write the run's journal to a file that opens anywhere").conflicts("transcript"),
    )
    .addOption(
      new Option("--html", "print the run as one web page, to share or print").conflicts([
        "json",
        "transcript",
        "export",
      ]),
    );
  withSources(withModels(add("view", "serve a web page that shows, starts and steers runs")))
    .argument("[id]", "the run to open, or the path of its .jsonl journal")
    .option("--port <number>", "0 for any free one (default: 4747, if it is free)")
    .option("--host <address>", "listen here instead of 127.0.0.1; the page then needs a token");
  withSources(withModels(add("mcp", "serve a coding assistant over MCP, on standard input and output")))
    .option("--max-usd <amount>", "the highest cap in dollars that the assistant may give a run")
    .option("--max-calls <count>", "the highest cap in calls");
  add("runs", "list the stored runs, the newest first")
    .option("--limit <count>", "how many (default: 50)")
    .option("--prune", "remove old finished runs, whole; their transcripts stay")
    .option("--older-than <days>", "with --prune: how long ago they finished (default: 30)");
  add("cancel", "end a run for good").argument("<id>", "the run");
  withServers(spending(add("doctor", "check the set-up, free of charge"))).option(
    "--judge",
    "instead, test in 20 paid calls whether the model can judge",
  );
  add("init", "write starter settings, a product registry and a discovery config").option(
    "--workflow",
    "also a GitHub Actions workflow that runs discovery",
  );

  withServers(add("agent", "work in the swarm at NATS_URL, until stopped"))
    .addArgument(
      new Argument("<role>", "what this process does").choices(["orchestrator", "contender", "judge", "research"]),
    )
    .option("--output <folder>", "where an orchestrator writes the transcripts of published runs (default: here)")
    .option("--check", "only test whether one on this machine answers");

  program.parse(words, { from: "user" });
  return invocation ?? program.help({ error: true });
}
