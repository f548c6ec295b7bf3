import { badFile } from "@ideasmith/protocol";
import { DAY_MS } from "@ideasmith/rubrics";
import { Cron } from "croner";
import { CONFIG_FILE } from "../places.ts";
import type { DiscoveryConfig } from "./config-schema.ts";

/** When the next run is due after one at `last`, or null for never. */
export type Cadence = (last: Date) => Date | null;

const DAYS: Record<string, number> = { daily: 1, weekly: 7, biweekly: 14, fortnightly: 14, monthly: 30, quarterly: 91 };
const USUAL = { features: "weekly", products: "biweekly" };

function wordFor(schedule: unknown, mode: keyof typeof USUAL): unknown {
  if (typeof schedule !== "object" || schedule === null) return schedule;
  const entries = Object.entries(schedule).filter(([, value]) => value !== undefined);
  const valueAt = (key: RegExp): unknown => entries.find(([name]) => key.test(name))?.[1];
  if (valueAt(/^enabled$/) === false) return "off";
  return wordFor(valueAt(new RegExp(`^${mode.slice(0, -1)}`)) ?? valueAt(/^(cron|cadence|frequency|interval)$/), mode);
}

/** A word such as `weekly`, or a cron expression in UTC. Null where the schedule is switched off. */
export function cadenceOf({ schedule }: DiscoveryConfig, mode: keyof typeof USUAL): Cadence | null {
  const given = String(wordFor(schedule, mode) ?? USUAL[mode]).trim();
  const word = given.toLowerCase().replace(/[-_]/g, "");
  if (/^(off|never|manual|false|no|ondemand)$/.test(word)) return null;
  const days = Object.hasOwn(DAYS, word) ? DAYS[word] : undefined;
  // A job that starts a little earlier than last week's must not be put off for another week.
  if (days) return (last) => new Date(last.getTime() + (days - 0.25) * DAY_MS);
  try {
    const cron = new Cron(given, { timezone: "UTC" });
    return (last) => cron.nextRun(last);
  } catch (cause) {
    throw badFile(CONFIG_FILE, `${CONFIG_FILE}: the schedule "${given}" is not understood.`, {
      hint: `Give ${Object.keys(DAYS).join(", ")}, off, or a cron expression.`,
      cause,
    });
  }
}
