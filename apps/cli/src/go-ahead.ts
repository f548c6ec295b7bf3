import { noModelError, type Prepared } from "@ideasmith/client";
import { DEFAULT_MODEL } from "@ideasmith/protocol";
import { type Block, FREE_OF_CHARGE, goAheadBlocks, list, paragraph } from "@ideasmith/reports";
import { type CommandResult, EXIT } from "./command-result.ts";
import type { Context } from "./context.ts";

const MODEL_CHOICES: Block[] = [
  paragraph("No model is set up. There are three ways to get one:"),
  list([
    { label: "Claude", text: `set ANTHROPIC_API_KEY. To see the cost first, add --estimate --model ${DEFAULT_MODEL}.` },
    { label: "Your own server", text: "add --endpoint URL, for Ollama, llama-server, LM Studio, vLLM or OpenRouter." },
    {
      label: "The local model",
      text: "free, and the idea never leaves this machine. But the default one is tiny, and only shows how a forge works.",
    },
  ]),
];

export function withoutGoAhead(runId: string | null, flags = "--yes"): CommandResult {
  const message = `Nothing is ${runId ? "spent" : "fetched, stored or spent"} without a go-ahead. ${flags} gives it.`;
  const json = { runId, status: "waiting", reason: "go-ahead", message };
  return { exit: EXIT.waiting, json, notice: [paragraph(message)] };
}

interface GoAhead {
  /** Cheaper or better ways to the same end. */
  advice?: string[];
  agreed(): Promise<CommandResult>;
  declined?(): Promise<CommandResult>;
}

/** Prints the estimate, or shows it and asks. */
export async function withGoAhead(
  { flags, terminal }: Context,
  { estimate, preview, alreadyRunning, check }: Prepared<unknown>,
  { advice = [], agreed, declined = async () => withoutGoAhead(null) }: GoAhead,
): Promise<CommandResult> {
  const screen = preview
    ? [...(preview.modelUnset ? MODEL_CHOICES : []), ...goAheadBlocks(preview), ...advice.map(paragraph)]
    : [FREE_OF_CHARGE];
  if (flags.estimate) return { exit: EXIT.completed, json: estimate, result: screen };
  if (!preview || alreadyRunning) return agreed();
  // Nobody is there to read that the toy model stands in, and a key that is missing in CI is an empty one.
  if (preview.modelUnset && flags.yes && !terminal.interactive) throw noModelError();
  await check();
  terminal.tell(screen);
  if (flags.yes || (terminal.interactive && (await terminal.confirm("Go ahead?")))) return agreed();
  // A run stored on a model that nobody chose would still use it once the user has set up a better one.
  return preview.modelUnset ? withoutGoAhead(null, "--model local --yes") : declined();
}
