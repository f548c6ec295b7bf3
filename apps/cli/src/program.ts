import { Argument, Command, Option } from "commander";
import type { CommonFlags, RunCommand } from "./context.ts";
import {
  diagnosing,
  discovering,
  evaluating,
  forging,
  number,
  researching,
  spending,
  takingAnIdea,
  withModels,
  withServers,
  withSources,
} from "./flag-groups.ts";

export interface Invocation {
  name: string;
  operands: string[];
  options: CommonFlags;
  load(): Promise<{ run: RunCommand }>;
}

const EXAMPLES = `
Examples:
  ideasmith forge "A shared tool shed for apartment blocks, unlocked by phone"
  ideasmith forge --file idea.md --lite --max-usd 2 --yes
  ideasmith diagnose "Voice notes turned into quotes, for plumbers"
  ideasmith discover --focus "software for veterinary clinics"
  ideasmith view

Exit codes: 0 done, 1 failed, 2 bad input, 3 waiting for you, 130 interrupted.`;

/** Throws a CommanderError for bad usage, and after printing help or the version. */
export function parseCommandLine(words: string[], version: string): Invocation {
  let invocation: Invocation | undefined;
  const program: Command = new Command("ideasmith")
    .description("Discovers, diagnoses and hardens product ideas, under a spending cap.")
    .version(version, "--version")
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const add = (name: string, load: Invocation["load"], description: string): Command =>
    program
      .command(name)
      .description(description)
      .option("--json", "print one JSON document")
      .action(function () {
        invocation = { name, operands: this.args, options: this.opts(), load };
      });

  forging(
    takingAnIdea(researching(add("forge", () => import("./jobs/forge.ts"), "harden one idea in a debate tournament"))),
  )
    .addOption(new Option("--each <path>", "forge every line of a file, under one go-ahead").conflicts("file"))
    .addOption(
      new Option("--parallel <count>", "with --each: runs open at a time (default: 8)")
        .argParser(number)
        .conflicts("detach"),
    )
    .option("--research", "first gather evidence for the debaters")
    .addOption(new Option("--from <run>", "forge that run's result again").conflicts(["file", "each"]))
    .option("--note <text>", "your own objection, which the result is to answer");
  diagnosing(
    takingAnIdea(
      researching(
        add(
          "diagnose",
          () => import("./jobs/diagnose.ts"),
          "score an idea, and find why it is weak and what would help",
        ),
      ),
    ),
  )
    .addOption(new Option("--all", "every folder under memory/ideas").conflicts("file"))
    .option("--offline", "by the rules alone, with no call");
  forging(
    diagnosing(
      discovering(
        takingAnIdea(
          researching(
            add(
              "run",
              () => import("./jobs/run.ts"),
              "discover (or take your idea), diagnose, forge, and write a memo",
            ),
          ),
        ),
      ),
    ),
  ).option("--top <count>", "take the best discovered ideas, up to 5, without asking", number);
  discovering(
    researching(
      add(
        "discover",
        () => import("./jobs/discover.ts"),
        "research a market or a product, and propose ideas with their evidence",
      ),
    ),
  );
  evaluating(
    forging(
      spending(
        add("eval", () => import("./jobs/eval.ts"), "measure the forge against cheaper ways to improve an idea"),
      ),
    ),
  )
    .argument("[file]", "one idea on each line")
    .option("--planted [count]", "instead, the 40 built-in ideas with a planted flaw, or the first few")
    .option("--arms <names>", "only these, with commas: seed, revised, best, refined, bracket, forge")
    .option("--controls <count>", "cases on which the judge and the evaluator are tested (default: 8)", number);
  add("ideas", () => import("./commands/ideas.ts"), "review discovered ideas, free of charge")
    .addArgument(new Argument("[action]").choices(["list", "show", "approve", "reject", "defer", "brief", "import"]))
    .argument("[slug]", "the idea, or for import a JSON or YAML file")
    .option("--note <text>", "why, kept with the decision")
    .option("--status <status>", "list only: proposed, approved, rejected or deferred")
    .option("--route <route>", "list only: brief, backlog or registry")
    .option("--limit <count>", "how many to list (default: 50)", number)
    .addOption(new Option("--yes").hideHelp());
  researching(
    add("watch", () => import("./commands/watch.ts"), "run discovery on schedule and on events, within a monthly cap"),
  )
    .option("--monthly-usd <amount>", "the most that all its runs may cost in a calendar month", number)
    .option("--monthly-calls <count>", "the most calls that they may make in one", number)
    .option("--once", "look once, run what is due, and stop: for cron")
    .option("--every <minutes>", "how often to look (default: 30)", number);

  evaluating(
    withServers(
      spending(
        add("resume", () => import("./commands/resume.ts"), "go on with a run that was interrupted or is waiting"),
      ),
    ),
  )
    .argument("[id]", "the run (default: the latest)")
    .option("--answer <text>", "answer the questions about a vague idea")
    .option("--pick <number>", "choose one of several ideas", number)
    .option("--force", "go on with the idea as it is");

  add("show", () => import("./commands/show.ts"), "print a run's result, or how far it has come")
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
  withSources(
    withModels(add("view", () => import("./commands/view.ts"), "serve a web page that shows, starts and steers runs")),
  )
    .argument("[id]", "the run to open, or the path of its .jsonl journal")
    .option("--port <number>", "0 for any free one (default: 4747, if it is free)", number)
    .option("--host <address>", "listen here instead of 127.0.0.1; the page then needs a token");
  withSources(
    withModels(
      add("mcp", () => import("./commands/mcp.ts"), "serve a coding assistant over MCP, on standard input and output"),
    ),
  )
    .option("--max-usd <amount>", "the highest cap in dollars that the assistant may give a run", number)
    .option("--max-calls <count>", "the highest cap in calls", number);
  add("runs", () => import("./commands/runs.ts"), "list the stored runs, the newest first")
    .option("--limit <count>", "how many (default: 50)", number)
    .option("--prune", "remove old finished runs, whole; their transcripts stay")
    .option("--older-than <days>", "with --prune: how long ago they finished (default: 30)", number);
  add("cancel", () => import("./commands/cancel.ts"), "end a run for good").argument("<id>", "the run");
  withServers(spending(add("doctor", () => import("./commands/doctor.ts"), "check the set-up, free of charge"))).option(
    "--judge",
    "instead, test in 20 paid calls whether the model can judge",
  );
  add(
    "init",
    () => import("./commands/init.ts"),
    "write starter settings, a product registry and a discovery config",
  ).option("--workflow", "also a GitHub Actions workflow that runs discovery");

  withServers(add("agent", () => import("./commands/agent.ts"), "work in the swarm at NATS_URL, until stopped"))
    .addArgument(
      new Argument("<role>", "what this process does").choices(["orchestrator", "contender", "judge", "research"]),
    )
    .option("--output <folder>", "where an orchestrator writes the transcripts of published runs (default: here)")
    .option("--check", "only test whether one on this machine answers");

  program.parse(words, { from: "user" });
  return invocation ?? program.help({ error: true });
}
