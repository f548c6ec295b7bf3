import { DEFAULT_MODEL, modelsServedAt } from "@ideasmith/models";
import { InputError, LOCAL_MODEL, Seat } from "@ideasmith/protocol";
import { type Block, list, paragraph } from "@ideasmith/reports";
import { mergeModelOptions } from "@ideasmith/rubrics";
import type { Context } from "./context.ts";
import type { Settings } from "./settings.ts";

export interface DefaultModel {
  model: string;
  /** Nothing is set up, so the local model stands in, and the user is told of the alternatives. */
  forWantOfAnother: boolean;
}

export const MODEL_CHOICES: Block[] = [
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

/** For the page and an assistant, which cannot give flags. */
export const NO_MODEL_HERE = paragraph(
  "No model is set up but the tiny local one, which only shows how a job works. For results worth acting on, start this server again with ANTHROPIC_API_KEY set, or with --endpoint URL.",
);

const MODELS_LISTED = 12;

/** The model for every seat that no setting or flag fills. */
export async function defaultModelOf({ flags }: Context, settings: Settings): Promise<DefaultModel> {
  const { anthropic, endpoint } = settings.access;
  const options = mergeModelOptions(settings.standing, settings.asked);
  const named = Seat.options.filter((seat) => options[seat]?.model);
  // Someone who points at a server and names no model means that server, even with a key in their shell.
  const meansEndpoint = endpoint && named.length === 0 && (flags.endpoint ?? settings.file.endpoint) === endpoint.url;
  if (named.length === Seat.options.length || (anthropic && !meansEndpoint)) {
    return { model: DEFAULT_MODEL, forWantOfAnother: false };
  }
  if (!endpoint) return { model: LOCAL_MODEL, forWantOfAnother: true };

  const served = await modelsServedAt(endpoint);
  const [model] = served;
  if (model && served.length === 1) return { model, forWantOfAnother: false };
  const some = served.slice(0, MODELS_LISTED).join(", ") + (served.length > MODELS_LISTED ? ", …" : "");
  throw new InputError(`${endpoint.url} serves ${served.length} models${some && `: ${some}`}.`, {
    hint: "Name one with --model.",
  });
}
