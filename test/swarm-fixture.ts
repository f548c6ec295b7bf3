import { Swarm } from "@ideasmith/testkit";
import { test as base } from "./fixture.ts";

/** Adds a real broker, with no agent started. A dead process's work comes back after three seconds. */
export const test = base.extend<{ swarm: Swarm }>({
  swarm: async ({ box }, use) => {
    const swarm = await Swarm.open(box, { env: { IDEASMITH_LEASE_SECONDS: "3" } });
    await use(swarm);
    await swarm.close();
  },
});

export const PATIENT = { timeout: 60_000 };
