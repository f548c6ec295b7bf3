import type { Problem } from "@ideasmith/protocol";

const flagFor = (field: string): string =>
  field === "models" ? "--evaluator-model" : `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function remedyFor(problem: Problem): string | undefined {
  switch (problem.code) {
    case "no-runs":
      return 'Start one with: ideasmith forge "your idea"';
    case "no-folders":
      return 'Make one with: ideasmith diagnose "your idea"';
    case "unknown-run":
      return "`ideasmith runs` lists the stored runs.";
    case "run-busy":
      return `Let it finish, or stop it with: ideasmith cancel ${problem.runId}`;
    case "unknown-idea":
      return (
        problem.hint ??
        "`ideasmith ideas list` shows the ideas. Give a new one in a sentence, or a text file after --file."
      );
    case "idea-is-a-file":
      return "To read a text file, put --file before it.";
    case "unknown-source":
      return `${problem.hint} Another MCP server needs --mcp-config.`;
    case "no-model":
    case "model-unreachable":
      return "Set ANTHROPIC_API_KEY for Claude, give --endpoint URL for an OpenAI-compatible server, or use --model local.";
    case "model-refused":
    case "model-unnamed":
      return `${problem.hint ?? ""} --model names the model.`.trim();
    case "unpriced-model":
      return `${problem.hint} The flags for calls are --max-calls and, for watch, --monthly-calls.`;
    case "no-monthly-cap":
      return "Give --monthly-usd or --monthly-calls, or set watch.monthlyUsd in ideasmith.yaml.";
    case "roles-missing":
      return `Start it with: ${problem.roles.map((role) => `ideasmith agent ${role}`).join(", and ")}`;
    case "port-unavailable":
      return "Try another --port or --host.";
    case "internal":
      return "`ideasmith doctor` checks the set-up.";
    default:
      return problem.hint;
  }
}

/** A problem in the command line's own terms: a field is a flag, and a remedy is something to type. */
export function describeProblem(problem: Problem): { message: string; hint: string | undefined } {
  const hint = remedyFor(problem);
  if (problem.code !== "bad-field" || !/^[a-z]/.test(problem.field)) return { message: problem.message, hint };
  const subject = problem.field === "idea" ? "The idea" : `${flagFor(problem.field)}:`;
  return { message: `${subject} ${problem.problem}.`, hint };
}
