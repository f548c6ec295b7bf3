import { strict } from "chrono-node/en";

export function dayAt(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : null;
}

/** The day that a text such as "December 1, 2026" names, whatever the time zone. Without a year, it names none. */
export function dayWritten(text: string): string | null {
  const start = strict.parse(text.slice(0, 100))[0]?.start;
  const [year, month, day] = (["year", "month", "day"] as const).map(
    (part) => start?.isCertain(part) && start.get(part),
  );
  return year && month && day ? dayAt(year, month, day) : null;
}
