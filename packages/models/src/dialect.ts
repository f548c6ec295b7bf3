import { type Call, type Change, type Rejected, userText } from "./backends/backend.ts";

/** Each way to change a request, with the words of a refusal that call for it. The first that fits is tried. */
const CHANGES: Record<Change, RegExp> = {
  "no stream_options": /stream_options|include_usage/i,
  "no stream": /\bstream(ing)?\b/i,
  max_completion_tokens: /max_(completion_)?tokens/i,
  "no system message": /system (role|message|prompt)|role.{0,40}system|developer instruction/i,
  "no effort": /effort|output_config(?!.{0,3}format)/i,
  json_object: /schema|response.?format|structured output|grammar/i,
  "no format": /schema|response.?format|structured output|grammar|json.(object|mode)|output_config/i,
};

/** "In context=" is how OpenAI points into a schema that it refuses. */
const OF_THE_WHOLE = /context(?!=)|request too large|tokens per minute|prompt is too long|max_new_tokens/i;
const OF_THE_REPLY = /max_(completion_)?tokens.*(too large|at most|less than|valid range|exceed|maximum|>|<=)/is;
const STATED_LIMIT =
  /(?:context (?:length|size|window)(?: is| of)?(?: only)?|limit|at most|or equal to|\[1,|<=|>)[ :(`]*(\d[\d,]{2,})/i;

export const isTooLarge = ({ code, words }: Rejected): boolean =>
  code === 413 || OF_THE_WHOLE.test(words) || OF_THE_REPLY.test(words);

const STATED_PROMPT =
  /(\d+) (?:tokens )?(?:in (?:the|your) (?:messages|prompt)|input tokens|of text input|from the input)/i;

/** With less room than this, the longer replies would not fit. Where a prompt's size is known, a short one is worth a try. */
const LEAST_REPLY_TOKENS = { guessed: 1_000, known: 400 };

const bytesOf = ({ prompt }: Call): number => Buffer.byteLength(prompt.system + userText(prompt));

/** How a request was made. */
export interface Form {
  changes: ReadonlySet<Change>;
  maxTokens: number;
}

/** What one model's server has refused, so that no later request has it. */
export class Dialect {
  readonly #possible: readonly Change[];
  readonly #changes = new Set<Change>();
  #mostReplyTokens = Number.POSITIVE_INFINITY;
  #mostTokens = Number.POSITIVE_INFINITY;
  #tokensPerByte: number | undefined;

  constructor(possible: readonly Change[]) {
    this.#possible = possible;
  }

  /** The limit is never above the call's own, which is what the cap has reserved for. */
  formOf(call: Call): Form {
    const least = LEAST_REPLY_TOKENS[this.#tokensPerByte ? "known" : "guessed"];
    const room = Math.max(least, this.#mostTokens - this.#promptTokens(call));
    return { changes: new Set(this.#changes), maxTokens: Math.min(call.maxTokens, this.#mostReplyTokens, room) };
  }

  /** Says whether the call now has another form than the one that was refused. */
  learn(call: Call, refused: Form, rejection: Rejected): boolean {
    if (![400, 413, 422].includes(rejection.code)) return false;
    if (isTooLarge(rejection)) {
      this.#shrink(call, refused, rejection);
      return this.formOf(call).maxTokens < refused.maxTokens;
    }
    // Calls that were refused together all learn the same change.
    const change = (Object.keys(CHANGES) as Change[]).find(
      (one) => this.#possible.includes(one) && !refused.changes.has(one) && CHANGES[one].test(rejection.words),
    );
    if (change) this.#changes.add(change);
    return change !== undefined;
  }

  /** On the high side: by the server's own count of an earlier prompt, or else with room for a schema. */
  #promptTokens(call: Call): number {
    return Math.ceil(this.#tokensPerByte ? 1.05 * this.#tokensPerByte * bytesOf(call) : bytesOf(call) / 3 + 300);
  }

  /** To the limit that the server states or, where that does not explain the refusal, by half. */
  #shrink(call: Call, { maxTokens }: Form, { code, words }: Rejected): void {
    const stated = Number(STATED_LIMIT.exec(words)?.[1]?.replaceAll(",", ""));
    const half = Math.floor(maxTokens / 2);
    if (code === 413 || OF_THE_WHOLE.test(words)) {
      const counted = Number(STATED_PROMPT.exec(words)?.[1]);
      if (counted > 0) this.#tokensPerByte = counted / bytesOf(call);
      const prompt = this.#promptTokens(call);
      this.#mostTokens = Math.min(this.#mostTokens, stated < prompt + maxTokens ? stated : prompt + half);
    } else {
      const most = stated < maxTokens ? stated : Math.max(half, LEAST_REPLY_TOKENS.guessed);
      this.#mostReplyTokens = Math.min(this.#mostReplyTokens, most);
    }
  }
}
