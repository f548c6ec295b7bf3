export const DAY_MS = 24 * 60 * 60 * 1000;

export const dayOf = (moment: Date | string): string => new Date(moment).toISOString().slice(0, 10);

export const daysBefore = (day: string, days: number): string => dayOf(new Date(Date.parse(day) - days * DAY_MS));

/** How far back news and reused research may lie. */
export const FRESH_DAYS = 30;

export const isFresh = (day: string | null, today: string): boolean =>
  day !== null && day >= daysBefore(today, FRESH_DAYS) && day <= daysBefore(today, -1);
