import { DAY_MS } from "@ideasmith/rubrics";
import { dayAt, dayWritten } from "../../input/written-date.ts";

export type DateOrder = "day-first" | "month-first";

const NUMERIC = /^(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)/;
/** Spreadsheets count days from here. */
const SERIAL_START = Date.UTC(1899, 11, 30);

/** What a column's own values say of their order. Dates with dots are day first wherever they are written. */
function orderIn(cells: readonly string[]): DateOrder | undefined {
  for (const cell of cells) {
    const [, first, mark, second] = NUMERIC.exec(cell) ?? [];
    if (Number(first) > 12) return "day-first";
    if (Number(second) > 12) return "month-first";
    if (mark === ".") return "day-first";
  }
  return undefined;
}

function dayIn(cell: string, order: DateOrder | undefined): string | null {
  const [, year, month, day] =
    /^(\d{4})[./-](\d{1,2})[./-](\d{1,2})/.exec(cell) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(cell) ?? [];
  if (year) return dayAt(Number(year), Number(month), Number(day));
  const [, first, , second, last] = NUMERIC.exec(cell) ?? [];
  if (first) {
    const [d, m] = order === "day-first" ? [first, second] : [second, first];
    return order || first === second ? dayAt(Number(last), Number(m), Number(d)) : null;
  }
  const [, whole = ""] = /^(\d{5}|\d{10}|\d{13})(?:[.,]\d+)?$/.exec(cell) ?? [];
  if (whole)
    return new Date(whole.length === 5 ? SERIAL_START + Number(whole) * DAY_MS : Number(whole.padEnd(13, "0")))
      .toISOString()
      .slice(0, 10);
  return /\p{L}{3}/u.test(cell) ? dayWritten(cell) : null;
}

/** The day in each cell of a column. `unread` is a cell that has none, such as 01/02/2026 in an unknown order. */
export function daysIn(
  cells: readonly string[],
  order: DateOrder | undefined,
): { days: (string | null)[]; unread: string | undefined } {
  const known = order ?? orderIn(cells);
  const byCell = new Map([...new Set(cells)].map((cell) => [cell, dayIn(cell, known)]));
  const days = cells.map((cell) => byCell.get(cell) ?? null);
  return { days, unread: cells.find((cell, index) => /\d/.test(cell) && days[index] === null) };
}
