import { badFile, messageOf } from "@ideasmith/protocol";
import { isObject } from "@ideasmith/rubrics";
import { type Options, parse } from "csv-parse/sync";
import { jsonIn } from "./read-text.ts";

export interface Table {
  /** As `columnName` spells them. */
  columns: string[];
  rows: string[][];
  /** How many columns there are besides these. */
  leftOut: number;
}

/** "Respondent ID", "respondentId" and "respondent-id" are all `respondent_id`. */
export const columnName = (header: string): string =>
  header
    .normalize("NFKC")
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, "_")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");

const DELIMITERS = [",", ";", "\t", "|"];
const ROWS_SEARCHED = 20;
const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  skip_records_with_empty_values: true,
};

/** The header is the row, under any delimiter, with most names that we know, and then with most cells. */
function headerIn(text: string, known: ReadonlySet<string>): { delimiter: string; row: number } {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    parse(text.slice(0, 200_000), { ...LENIENT, delimiter, to: ROWS_SEARCHED, skip_records_with_error: true }).map(
      (cells, row) => ({
        delimiter,
        row,
        known: cells.filter((cell) => known.has(columnName(cell))).length,
        width: cells.filter((cell) => /^\s*\p{L}/u.test(cell)).length,
      }),
    ),
  );
  return (
    candidates.sort((a, b) => b.known - a.known || (a.known > 1 ? 0 : b.width - a.width) || a.row - b.row)[0] ?? {
      delimiter: ",",
      row: 0,
    }
  );
}

function csvTable(text: string, name: string, known: ReadonlySet<string>): Table {
  const { delimiter, row } = headerIn(text, known);
  let records: string[][];
  try {
    records = parse(text, { ...LENIENT, delimiter });
  } catch (cause) {
    throw badFile(name, `${name} is not valid CSV: ${messageOf(cause)}`, { cause });
  }
  const [header = [], ...below] = records.slice(row);
  const rows = below.filter((cells) => String(cells) !== String(header));
  // With one column there is nothing to part, so a comma is the text's own.
  if (header.length === 1)
    return { columns: header.map(columnName), rows: rows.map((cells) => [cells.join(delimiter)]), leftOut: 0 };
  const spilt = rows.findIndex((cells) => cells.slice(header.length).some((cell) => cell.trim()));
  if (spilt !== -1) {
    throw badFile(name, `${name}: entry ${spilt + 1} has more cells than the header.`, {
      hint: `Put quotes around text that holds "${delimiter}".`,
    });
  }
  return { columns: header.map(columnName), rows, leftOut: 0 };
}

/** A nested value, such as `user: {id}`, becomes the column `user_id`. */
function cellsOf(item: Record<string, unknown>, prefix = ""): [string, string][] {
  return Object.entries(item).flatMap(([key, value]): [string, string][] =>
    isObject(value) && !prefix
      ? cellsOf(value, `${key}_`)
      : [[columnName(prefix + key), typeof value === "object" ? "" : String(value)]],
  );
}

/** Each row may have keys of its own, and a cell for each of those in every row would fill the memory. */
const MOST_COLUMNS = 200;

function jsonTable(value: unknown, known: ReadonlySet<string>): Table {
  const list = isObject(value)
    ? (Object.values(value).find((inner) => Array.isArray(inner) && inner.some(isObject)) ?? [value])
    : value;
  const items = [list].flat().map((item) => new Map(cellsOf(isObject(item) ? item : { text: item })));
  const uses = new Map<string, number>();
  for (const item of items) for (const key of item.keys()) uses.set(key, (uses.get(key) ?? 0) + 1);
  const commonest = new Set(
    [...uses]
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_COLUMNS)
      .map(([key]) => key),
  );
  const columns = [...uses.keys()].filter((key) => commonest.has(key) || known.has(key));
  const rows = items.map((item) => columns.map((column) => item.get(column) ?? ""));
  return { columns, rows, leftOut: uses.size - columns.length };
}

export function tableIn(text: string, name: string, known: ReadonlySet<string>): Table {
  if (/\.json$/i.test(name)) return jsonTable(text.trim() ? jsonIn(text, name) : [], known);
  if (!/\.(jsonl|ndjson)$/i.test(name)) return csvTable(text, name, known);
  return jsonTable(
    text.split("\n").flatMap((line, index) => (line.trim() ? [jsonIn(line, `Line ${index + 1} of ${name}`)] : [])),
    known,
  );
}
