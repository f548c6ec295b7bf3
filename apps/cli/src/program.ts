import { Argument, Command, type Option } from "commander";
import type { CommonFlags, RunCommand } from "./context.ts";
import {
  DIAGNOSIS,
  DISCOVERY,
  EVALUATOR,
  FORGE,
  FOUNDER,
  flag,
  IDEA,
  MODELS,
  numeric,
  QUICK,
  repeated,
  SERVERS,
  SOURCES,
  SPENDING,
} from "./flag-groups.ts";

export interface Invocation {
  name: string;
  operands: string[];
  options: CommonFlags;
  load(): Promise<{ run: RunCommand }>;
}

type Part = Option | Argument;

const COMMANDS: Record<string, { help: string; load: Invocation["load"]; takes: (Part | Part[])[] }> = {
  forge: {
    help: "assess one idea, find its best version, and write a memo with numbers and a test",
    load: () => import("./forge/command.ts"),
    takes: [
      [SPENDING, SOURCES, IDEA, QUICK, FORGE].flat(),
      flag("--each <path>", "forge every line of a file, under one go-ahead").conflicts("file"),
      numeric("--parallel <count>", "with --each: runs open at a time (default: 8)").conflicts("detach"),
      flag("--research", "gather evidence, and check the facts that models recall"),
      flag("--from <run>", "forge that run's result again").conflicts(["file", "each"]),
      flag("--note <text>", "your own objection, which the result is to answer"),
    ],
  },
  numbers: {
    help: "work an idea's numbers out again, free of charge",
    load: () => import("./commands/numbers.ts"),
    takes: [
      new Argument("<idea>", "its slug, or the id of a run that forged it"),
      repeated("--set <input=value>", "your own figure, as in price=49, or a range, as in price=39:49:59"),
      flag("--reset", "drop the figures that you set before"),
    ],
  },
  diagnose: {
    help: "score an idea, and find why it is weak and what would help",
    load: () => import("./diagnosis/command.ts"),
    takes: [
      [SPENDING, SOURCES, IDEA, DIAGNOSIS].flat(),
      flag("--all", "every folder under memory/ideas").conflicts("file"),
      flag("--offline", "by the rules alone, with no call"),
    ],
  },
  run: {
    help: "discover (or take your idea), diagnose, forge, and write a memo",
    load: () => import("./chain/command.ts"),
    takes: [
      [SPENDING, SOURCES, IDEA, DISCOVERY, DIAGNOSIS, QUICK, FORGE].flat(),
      numeric("--top <count>", "take the best discovered ideas, up to 5, without asking"),
    ],
  },
  discover: {
    help: "research a market or a product, and propose ideas with their evidence",
    load: () => import("./discovery/command.ts"),
    takes: [SPENDING, SOURCES, DISCOVERY],
  },
  eval: {
    help: "measure the forge against cheaper ways to improve an idea",
    load: () => import("./eval/command.ts"),
    takes: [
      [SPENDING, FOUNDER, FORGE, EVALUATOR].flat(),
      new Argument("[file]", "one idea on each line"),
      flag("--planted [count]", "instead, the 40 built-in ideas with a planted flaw, or the first few"),
      flag("--arms <names>", "only these, with commas: seed, chat, revised, quick, best, refined, bracket, forge"),
      numeric("--controls <count>", "cases on which the judge and the evaluator are tested (default: 8)"),
    ],
  },
  ideas: {
    help: "list the ideas, show the history of one, and review discovered ones",
    load: () => import("./commands/ideas.ts"),
    takes: [
      new Argument("[action]").choices(["list", "show", "approve", "reject", "defer", "brief", "import"]),
      new Argument("[slug]", "the idea, or for import a JSON or YAML file"),
      flag("--note <text>", "why, kept with the decision"),
      flag("--status <status>", "list only: proposed, approved, rejected or deferred"),
      flag("--route <route>", "list only: brief, backlog or registry"),
      numeric("--limit <count>", "how many to list (default: 50)"),
      flag("--yes", "").hideHelp(),
    ],
  },
  watch: {
    help: "run discovery on schedule and on events, within a monthly cap",
    load: () => import("./commands/watch.ts"),
    takes: [
      [SPENDING, SOURCES].flat(),
      numeric("--monthly-usd <amount>", "the most that all its runs may cost in a calendar month"),
      numeric("--monthly-calls <count>", "the most calls that they may make in one"),
      flag("--once", "look once, run what is due, and stop: for cron"),
      numeric("--every <minutes>", "how often to look (default: 30)"),
    ],
  },
  resume: {
    help: "go on with a run that was interrupted or is waiting",
    load: () => import("./commands/resume.ts"),
    takes: [
      [SPENDING, SERVERS, EVALUATOR].flat(),
      new Argument("[id]", "the run (default: the latest)"),
      flag("--answer <text>", "answer the questions about a vague idea"),
      numeric("--pick <number>", "choose one of several ideas"),
      flag("--force", "go on with the idea as it is"),
    ],
  },
  show: {
    help: "print a run's result, or how far it has come",
    load: () => import("./commands/show.ts"),
    takes: [
      new Argument("[id]", "the run, or the path of its .jsonl journal (default: the latest)"),
      flag("--transcript", "print the whole transcript as Markdown").conflicts("json"),
      flag("--export <path>", "write the run's journal to a file that opens anywhere").conflicts("transcript"),
      flag("--html", "print the run as one web page, to share or print").conflicts(["json", "transcript", "export"]),
    ],
  },
  view: {
    help: "serve a web page that shows, starts and steers runs",
    load: () => import("./commands/view.ts"),
    takes: [
      [MODELS, SOURCES].flat(),
      new Argument("[id]", "the run to open, or the path of its .jsonl journal"),
      numeric("--port <number>", "0 for any free one (default: 4747, if it is free)"),
      flag("--host <address>", "listen here instead of 127.0.0.1; the page then needs a token"),
    ],
  },
  mcp: {
    help: "serve a coding assistant over MCP, on standard input and output",
    load: () => import("./commands/mcp.ts"),
    takes: [
      [MODELS, SOURCES].flat(),
      numeric("--max-usd <amount>", "the highest cap in dollars that the assistant may give a run"),
      numeric("--max-calls <count>", "the highest cap in calls"),
    ],
  },
  runs: {
    help: "list the stored runs, the newest first",
    load: () => import("./commands/runs.ts"),
    takes: [
      numeric("--limit <count>", "how many (default: 50)"),
      flag("--prune", "remove old finished runs, whole; their transcripts stay"),
      numeric("--older-than <days>", "with --prune: how long ago they finished (default: 30)"),
    ],
  },
  cancel: {
    help: "end a run for good",
    load: () => import("./commands/cancel.ts"),
    takes: [new Argument("<id>", "the run")],
  },
  doctor: {
    help: "check the set-up, free of charge",
    load: () => import("./commands/doctor.ts"),
    takes: [SPENDING, SERVERS, flag("--judge", "instead, test in 20 paid calls whether the model can judge")],
  },
  init: {
    help: "write starter settings, a product registry and a discovery config",
    load: () => import("./commands/init.ts"),
    takes: [flag("--workflow", "also a GitHub Actions workflow that runs discovery")],
  },
  agent: {
    help: "work in the swarm at NATS_URL, until stopped",
    load: () => import("./commands/agent.ts"),
    takes: [
      SERVERS,
      new Argument("<role>", "what this process does").choices(["orchestrator", "contender", "judge", "research"]),
      flag("--output <folder>", "where an orchestrator writes the transcripts of published runs (default: here)"),
      flag("--check", "only test whether one on this machine answers"),
    ],
  },
};

const EXAMPLES = `
Examples:
  ideasmith forge "A shared tool shed for apartment blocks, unlocked by phone"
  ideasmith forge --file idea.md --lite --max-usd 2 --yes
  ideasmith numbers tool-shed --set price=49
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
  for (const [name, { load, help, takes }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(help).option("--json", "print one JSON document");
    for (const part of takes.flat()) part instanceof Argument ? command.addArgument(part) : command.addOption(part);
    // An idea may begin with a dash, so the command itself tells those from mistyped options.
    command.allowUnknownOption(command.registeredArguments.some(({ variadic }) => variadic)).action(() => {
      invocation = { name, operands: command.args, options: command.opts(), load };
    });
  }
  program.parse(words, { from: "user" });
  return invocation ?? program.help({ error: true });
}
