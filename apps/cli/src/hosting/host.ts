import { once } from "node:events";
import { Readable } from "node:stream";
import {
  type CapOptions,
  InputError,
  isAtRest,
  type Order,
  type Plan,
  type ResumeRequest,
  type RunState,
} from "@ideasmith/protocol";
import { paragraph } from "@ideasmith/reports";
import { counted } from "@ideasmith/rubrics";
import { stoppedEnding } from "../attend.ts";
import { type CommandResult, EXIT, endingOfError } from "../command-result.ts";
import { diagnose } from "../commands/diagnose.ts";
import { discover } from "../commands/discover.ts";
import { forge } from "../commands/forge.ts";
import { resume } from "../commands/resume.ts";
import { run } from "../commands/run.ts";
import type { Context } from "../context.ts";
import type { Flags, Invocation } from "../flags.ts";
import { resumeCommand } from "../next-command.ts";
import type { Session } from "../session.ts";

export type OnChange = (state: RunState, plan: Plan) => void;

const JOBS = { forge, diagnose, discover, run };

const capOf = ({ maxCalls, maxUsd }: CapOptions): Flags => ({
  maxCalls: maxCalls?.toString(),
  maxUsd: maxUsd?.toFixed(6),
});

export function requireCap({ maxCalls, maxUsd }: CapOptions): void {
  if (maxCalls !== undefined || maxUsd !== undefined) return;
  throw new InputError("Nothing is spent without a cap.", {
    hint: "Give maxUsd or maxCalls. The estimate suggests both.",
  });
}

/** An idea goes in on standard input, where it cannot be taken for a flag, a slug or a path. */
function operandsOf({ job, idea, slug }: Order): string[] {
  if (idea !== undefined && slug !== undefined) throw new InputError("Give the idea or a slug, not both.");
  const operands = idea === undefined ? [slug ?? []].flat() : ["-"];
  if (job === "discover" && operands.length > 0) throw new InputError("A discovery takes a focus, not an idea.");
  if (operands.length === 0 && (job === "forge" || job === "diagnose")) throw new InputError("The idea is missing.");
  return operands;
}

/** Runs the ordinary commands for the page and the MCP server, so that a job is the same however it is asked for. */
export class Host {
  readonly session: Session;
  /** The runs that a command is staying with. */
  readonly #attended = new Set<string>();
  readonly #showsCap: boolean;

  constructor(session: Session, { showsCap = false } = {}) {
    this.session = session;
    this.#showsCap = showsCap;
  }

  estimate(order: Order): Promise<CommandResult> {
    return this.#order(order, { estimate: true });
  }

  /** Resolves when the run has finished or needs a person. `onChange` is first called once it is stored. */
  start(order: Order, onChange: OnChange): Promise<CommandResult> {
    requireCap(order);
    return this.#order(order, { yes: true }, onChange);
  }

  async estimateCost(id: string): Promise<CommandResult> {
    if ((await this.session.client.read(id)).finished) throw new InputError(`Run ${id} has ended.`);
    return this.#resume(id, { estimate: true });
  }

  async goOn(
    id: string,
    { waiting, answer, pick, force, ...cap }: ResumeRequest,
    onChange: OnChange,
  ): Promise<CommandResult> {
    const state = await this.session.client.read(id);
    if (waiting !== undefined && waiting !== state.waiting?.n) throw new InputError("That has been answered already.");
    if (this.#attended.has(id) && !isAtRest(state)) {
      throw new InputError(`Run ${id} is going on already, under the cap that was agreed.`, {
        hint: "Wait for it, or cancel it.",
      });
    }
    if (!state.terms?.cap && !state.finished) requireCap(cap);
    return this.#resume(id, { yes: true, answer, pick: pick?.toString(), force, ...capOf(cap) }, onChange);
  }

  /** Waits until the host is told to stop or its runtime fails, and says what becomes of the runs under way. */
  async untilStopped(): Promise<CommandResult> {
    const { signal, client } = this.session;
    await Promise.race([signal, client.failed].map((over) => over.aborted || once(over, "abort")));
    const [first, ...others] = this.#attended;
    if (!first)
      return { ...(signal.aborted ? { exit: EXIT.done } : endingOfError(client.failed.reason)), json: undefined };
    const { notice = [], exit } = stoppedEnding(this.session, client.failed.reason, first);
    const more = others.length > 0 ? [paragraph(`${counted(others.length, "more run")}: ${others.join(", ")}`)] : [];
    return { exit, json: undefined, notice: [...notice, ...more], next: resumeCommand(this.session, first) };
  }

  /** A stored run keeps its own models, whichever the host was started with. */
  #resume(id: string, flags: Flags, onChange?: OnChange): Promise<CommandResult> {
    const { endpoint, mcpConfig } = this.session.flags;
    return this.#invoke(
      resume,
      { command: "resume", operands: [id], flags: { endpoint, mcpConfig, ...flags } },
      "",
      onChange,
    );
  }

  #order(order: Order, more: Flags, onChange?: OnChange): Promise<CommandResult> {
    const { job, idea = "", lite, research, constraints: constraint, force, focus, mode, language } = order;
    const { model, judgeModel, endpoint, mcpConfig, sources } = this.session.flags;
    const flags = {
      ...{ model, judgeModel, endpoint, mcpConfig, sources: job === "forge" && !research ? undefined : sources },
      ...{ lite, full: lite === false, research, constraint, force, focus, mode, language },
      ...capOf(order),
      ...more,
    };
    return this.#invoke(JOBS[job], { command: job, operands: operandsOf(order), flags }, idea, onChange);
  }

  async #invoke(
    command: (context: Context) => Promise<CommandResult>,
    invocation: Invocation,
    input: string,
    onChange: OnChange = () => {},
  ): Promise<CommandResult> {
    const { cwd, env, fromDotenv, gate, signal, terminal, models, researcher, client } = this.session;
    let runId = "";
    const host: Context["host"] = {
      services: { models, researcher, client },
      showsCap: this.#showsCap,
      onChange: (state, plan) => {
        runId = state.id;
        this.#attended.add(runId);
        onChange(state, plan);
      },
    };
    const stdin = (): Readable => Readable.from(Buffer.from(input));
    const context = {
      ...invocation,
      cwd,
      env,
      fromDotenv,
      gate: gate.another(),
      signal,
      terminal: terminal.unattended(),
      stdin,
      host,
    };
    const ending = await command(context).catch(endingOfError);
    if (!signal.aborted) this.#attended.delete(runId);
    return ending;
  }
}
