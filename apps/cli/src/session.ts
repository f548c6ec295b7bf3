import { contenderHandlers } from "@ideasmith/contender-agent";
import { judgeHandlers } from "@ideasmith/judge-agent";
import { DEFAULT_MODEL, type Models, openModels, priceList } from "@ideasmith/models";
import { createOrchestrator } from "@ideasmith/orchestrator";
import { embeddedHome, RunClient } from "@ideasmith/runtime";
import { pino } from "pino";
import type { Context } from "./context.ts";
import type { Settings } from "./settings.ts";

export interface Session extends Context {
  settings: Settings;
  models: Models;
  client: RunClient;
}

export function modelsFor({ terminal }: Context, { access, patienceSeconds }: Settings): Models {
  return openModels(access, {
    seconds: patienceSeconds,
    onWait: (problem, ms) => terminal.say(`Waiting ${Math.ceil(ms / 1000)} s. ${problem}`),
  });
}

/** The one place where the orchestrator, the agents, the models and the runtime meet. */
export async function inSession<Result>(
  context: Context,
  settings: Settings,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const log = pino({ level: settings.logLevel }, context.terminal.stderr);
  const models = modelsFor(context, settings);
  const policy = { defaultModel: DEFAULT_MODEL, wishes: settings.standing, priceOf: priceList(settings.file.prices) };
  const home = embeddedHome({
    folder: settings.runsFolder,
    orchestrator: (stores) => createOrchestrator({ ...stores, policy, log }),
    agents: [
      { role: "contender", handlers: contenderHandlers(models.ask) },
      { role: "judge", handlers: judgeHandlers(models.ask) },
    ],
    slots: settings.slots,
    log,
  });
  try {
    return await work({ ...context, settings, models, client: new RunClient(home) });
  } finally {
    // After Ctrl-C nothing is waited for: the journal is already whole, and a local model is slow to stop.
    const closed = home.close();
    if (!context.signal.aborted) await closed;
  }
}
