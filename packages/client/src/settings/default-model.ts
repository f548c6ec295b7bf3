import { modelsServedAt } from "@ideasmith/models";
import { DEFAULT_MODEL, InputError, type ModelOptions, Seat } from "@ideasmith/protocol";
import { mergeModelOptions } from "@ideasmith/rubrics";
import type { ClientContext } from "../context.ts";

const MODELS_LISTED = 12;

/** The model for every seat that nothing else fills. Undefined where none is set up. */
export async function findDefaultModel(context: ClientContext, asked: ModelOptions): Promise<string | undefined> {
  const { access, defaultModels, file } = await context.settings();
  const { anthropic, endpoint } = access;
  const options = mergeModelOptions(defaultModels, context.options, asked);
  const named = Seat.options.filter((seat) => options[seat]?.model);
  // Someone who points at a server and names no model means that server, even with a key in their shell.
  const meansEndpoint = endpoint && named.length === 0 && (context.options.endpoint ?? file.endpoint) === endpoint.url;
  if (named.length === Seat.options.length || (anthropic && !meansEndpoint)) return DEFAULT_MODEL;
  if (!endpoint) return undefined;
  const served = await modelsServedAt(endpoint);
  if (served.length === 1) return served[0];
  const some = served.slice(0, MODELS_LISTED).join(", ") + (served.length > MODELS_LISTED ? ", …" : "");
  throw new InputError(`${endpoint.url} serves ${served.length} models${some && `: ${some}`}.`, {
    code: "model-unnamed",
  });
}

export const noModelError = (): InputError =>
  new InputError("No model is set up: ANTHROPIC_API_KEY is empty or not set.", {
    code: "no-model",
    hint: 'Set it, name an OpenAI-compatible endpoint, or ask for the small model "local".',
  });
