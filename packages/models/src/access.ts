import { InputError, LOCAL_MODEL } from "@ideasmith/protocol";

export interface AnthropicAccess {
  apiKey: string | null;
  authToken: string | null;
  baseURL: string | undefined;
}

export interface EndpointAccess {
  url: string;
  apiKey: string | undefined;
  headers?: [name: string, value: string][];
}

export interface LocalAccess {
  /** A GGUF file, or an `hf:` address of one. */
  model: string;
  /** Where the engine and downloaded models are kept. */
  cache: string;
}

/** How this process reaches models. It is an agent's own setting, and never part of a request. */
export interface Access {
  anthropic: AnthropicAccess | undefined;
  endpoint: EndpointAccess | undefined;
  local: LocalAccess;
}

export type Route =
  | { via: "anthropic"; access: AnthropicAccess }
  | { via: "endpoint"; access: EndpointAccess }
  | { via: "local"; access: LocalAccess };

/** Claude goes to Anthropic where there is a key, and any other name to the endpoint where there is one. */
export function routeOf(model: string, { anthropic, endpoint, local }: Access): Route {
  if (model === LOCAL_MODEL) return { via: "local", access: local };
  const isClaude = model.startsWith("claude-");
  if (endpoint && !(anthropic && isClaude)) return { via: "endpoint", access: endpoint };
  // Only a gateway can know other names. Sending them to Anthropic itself would give away an idea meant for elsewhere.
  if (anthropic && (isClaude || anthropic.baseURL)) return { via: "anthropic", access: anthropic };
  throw new InputError(`There is no way to reach the model ${model}.`, {
    code: "model-unreachable",
    model,
    hint: "Claude needs ANTHROPIC_API_KEY, and any other model an OpenAI-compatible endpoint.",
  });
}

/** Shorter than this, a key is a placeholder, and blanking it would only garble the message. */
const SHORTEST_KEY = 8;

/** Servers echo keys in their errors, and errors are stored. */
export function withoutKeys(text: string, { anthropic, endpoint }: Access): string {
  return [anthropic?.apiKey, anthropic?.authToken, endpoint?.apiKey].reduce<string>(
    (rest, key) => (key && key.length >= SHORTEST_KEY ? rest.replaceAll(key, "[key]") : rest),
    text,
  );
}
