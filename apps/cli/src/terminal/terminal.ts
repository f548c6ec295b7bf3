import { type Block, cell, type Style, toText } from "@ideasmith/reports";
import pico from "picocolors";
import type { CommandResult } from "../command-result.ts";

type Streams = Pick<NodeJS.Process, "stdin" | "stdout" | "stderr" | "env">;
type Prompts = typeof import("@clack/prompts");

const CTRL_D = "\x04";

/** JSON leaves these as they are, and some terminals obey them. */
const CONTROLS_IN_JSON = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    CONTROLS_IN_JSON,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function styleOf(stream: NodeJS.WriteStream, env: NodeJS.ProcessEnv): Style {
  const coloured = stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
  return { colours: pico.createColors(coloured), columns: (stream.isTTY && stream.columns) || undefined };
}

/** Results go to stdout. Progress and questions go to stderr. */
export class Terminal {
  readonly stderr: NodeJS.WriteStream;
  readonly style: Style;
  readonly #streams: Streams;
  readonly #interrupt: () => void;
  readonly #attended: boolean;
  /** While a live view holds the screen, lines go through it. */
  onLine: ((line: string, lasting: boolean) => void) | undefined;

  constructor(streams: Streams, interrupt: () => void, attended = true) {
    this.#attended = attended;
    this.#streams = streams;
    this.#interrupt = interrupt;
    this.stderr = streams.stderr;
    this.style = styleOf(streams.stderr, streams.env);
    // A reader that has left, such as `head`, is no reason to drop a run that is being paid for.
    if (attended) for (const stream of [streams.stdout, streams.stderr]) stream.on("error", () => {});
  }

  /** The same streams as a log: nobody is asked anything, and nothing is redrawn. */
  unattended(): Terminal {
    return new Terminal(this.#streams, this.#interrupt, false);
  }

  /** Whether there is a person to ask. */
  get interactive(): boolean {
    return this.#attended && this.#streams.stdin.isTTY === true && this.stderr.isTTY === true;
  }

  get redraws(): boolean {
    return this.#attended && this.stderr.isTTY === true && this.#streams.env.TERM !== "dumb";
  }

  /** A lasting line stays on the screen, above any live view. */
  say(line: string, lasting = false): void {
    if (this.onLine) this.onLine(cell(line), lasting);
    else this.stderr.write(`${cell(line)}\n`);
  }

  /** A result that comes long before the command ends. */
  print(line: string): void {
    this.#streams.stdout.write(`${line}\n`);
  }

  tell(blocks: Block[]): void {
    this.stderr.write(`${toText(blocks, this.style)}\n`);
  }

  confirm(message: string): Promise<boolean> {
    return this.#ask(({ confirm }) => confirm({ message: cell(message), initialValue: false, output: this.stderr }));
  }

  /** The prompt ends at the first line break, so the rest of a paste is taken from the input that held it. */
  async text(message: string): Promise<string> {
    const { stdin } = this.#streams;
    let latest = "";
    const keep = (input: Buffer | string): void => {
      latest = String(input);
    };
    const first = await this.#ask(({ text }) => {
      stdin.on("data", keep);
      return text({ message: cell(message), defaultValue: "", input: stdin, output: this.stderr });
    }).finally(() => stdin.off("data", keep));
    return [first, ...latest.split(/\r\n?|\n/).slice(1)].join("\n").trim();
  }

  /** The number of the label chosen, from 1. */
  choose(message: string, labels: string[]): Promise<number> {
    const options = labels.map((label, index) => ({ value: index + 1, label: cell(label) }));
    return this.#ask(({ select }) => select({ message, options, output: this.stderr }));
  }

  /** Resolves once all of it has been written. */
  async end({ json, result = "", notice = [], next }: CommandResult, asJson: boolean): Promise<void> {
    const { stdout, env } = this.#streams;
    const write = (stream: NodeJS.WriteStream, text: string): Promise<unknown> =>
      new Promise((written) => stream.write(text, written));
    if (asJson && json !== undefined) await write(stdout, `${toJson(json)}\n`);
    else await write(stdout, typeof result === "string" ? result : toText(result, styleOf(stdout, env)));
    const command = next ? `\nTo go on:\n  ${this.style.colours.bold(cell(next))}\n` : "";
    await write(this.stderr, (notice.length > 0 ? toText(notice, this.style) : "") + command);
  }

  async #ask<Answer>(prompt: (prompts: Prompts) => Promise<Answer>): Promise<Exclude<Answer, symbol>> {
    const prompts = await import("@clack/prompts");
    prompts.updateSettings({ aliases: { [CTRL_D]: "cancel" } });
    const answer = await prompt(prompts);
    if (typeof answer !== "symbol") return answer as Exclude<Answer, symbol>;
    // A prompt takes Ctrl-C as a key, so no signal comes.
    this.#interrupt();
    throw new Error("Interrupted.");
  }
}
