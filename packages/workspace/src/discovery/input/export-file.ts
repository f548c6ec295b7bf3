import { badFile, type InputError } from "@ideasmith/protocol";
import { counted, shortened } from "@ideasmith/rubrics";
import { columnName, type Table, tableIn } from "../../input/table.ts";
import { CONFIG_FILE } from "../places.ts";
import type { DiscoveryConfig } from "./config-schema.ts";
import { daysIn } from "./dates.ts";
import { isIdentifying, namesOthers, peopleIn } from "./people-columns.ts";

/** What one customer said in one row. */
export interface Voice {
  place: string;
  /** Whoever wrote it, as the file names them. It never leaves this machine. */
  author: string;
  /** The row's cells that name a person, and those that name a company or a place. */
  people: string[];
  others: string[];
  day: string | null;
  question: string;
  text: string;
  /** Such as `amount: 1200, outcome: lost`, where the row carries one. */
  money: string;
}

export interface Metric {
  place: string;
  name: string;
  day: string | null;
  readings: string[];
}

export interface ExportContents {
  voices: Voice[];
  metrics: Metric[];
  notes: string[];
}

/** For each part, the usual headers, the best first. */
const HEADERS = {
  text: "response comment feedback text message review body answer verbatim content description reason lost_reason loss_reason notes note request comments summary subject title",
  author:
    "user_id respondent_id customer_id author_id account_id email user_email respondent author user customer username account company author_name user_name customer_name reviewer name",
  date: "date timestamp created_at submitted_at close_date closed_at created submitted time ts day week month period",
  amount: "amount arr mrr revenue deal_value deal_size contract_value amount_usd lost_revenue",
  metric: "metric metric_name feature feature_name event event_name page action name",
  question: "question",
  outcome: "outcome status stage result type",
};
type Part = keyof typeof HEADERS;

const NUMBER = /^[-+]?\p{Sc}?\s?\d[\d.,'’\s]*\s?[%\p{Sc}]?$/u;

type Reading = Pick<DiscoveryConfig, "columns" | "date_order">;
type Places = Record<Part, number>;

const headersFor = (part: Part, { columns }: Reading): string[] => {
  const own = (columns as Partial<Record<Part, string>>)[part];
  return [...(own ? [columnName(own)] : []), ...HEADERS[part].split(" ")];
};

const placesWhere = (columns: string[], fits: (column: string, index: number) => boolean): number[] =>
  columns.flatMap((column, index) => (fits(column, index) ? [index] : []));

function voicesIn(table: Table, name: string, at: Places, days: (string | null)[]): Voice[] {
  const { columns, rows } = table;
  const people = peopleIn(table, at);
  // The parts of an id such as `user-12` are no names.
  const [ids, named] = [people.filter((one) => isIdentifying(columns[one])), placesWhere(columns, namesOthers)];
  return rows.flatMap((row, index) => {
    const cell = (part: Part): string => row[at[part]]?.trim() ?? "";
    const labelled = (["amount", "outcome"] as const).filter(cell).map((part) => `${columns[at[part]]}: ${cell(part)}`);
    const voice: Voice = {
      place: `${name}, entry ${index + 1}`,
      // Rows without an author may all be one person's.
      author: cell("author").toLowerCase() || `anyone in ${name}`,
      people: people.flatMap((column) => (ids.includes(column) ? [] : (row[column] ?? []))),
      others: [...ids, ...named].flatMap((column) => row[column] ?? []),
      day: days[index] ?? null,
      question: cell("question"),
      text: cell("text").normalize(),
      money: /[1-9]/.test(cell("amount")) ? labelled.join(", ") : "",
    };
    return /\p{L}/u.test(voice.text) ? [voice] : [];
  });
}

interface DatedRow {
  cells: string[];
  day: string | null;
}

/** Figures are quoted as they stand, so no decimal mark has to be guessed. Where a row is one person's, rows are only counted. */
function metricsIn(table: Table, name: string, at: Places, days: (string | null)[]): Metric[] {
  const { columns, rows } = table;
  const dated = rows
    .map((cells, index): DatedRow => ({ cells: cells.map((cell) => cell.trim()), day: days[index] ?? null }))
    .sort((a, b) => (a.day ?? "").localeCompare(b.day ?? ""));
  const hasNumbers = (index: number): boolean => dated.some(({ cells }) => NUMBER.test(cells[index] ?? ""));
  // A column `user` or `customer` that holds numbers is a count, unless it is an id.
  const people = peopleIn(table, at).filter(
    (index) => index !== at.metric && (isIdentifying(columns[index]) || !hasNumbers(index)),
  );
  const figures = placesWhere(
    columns,
    (column, index) => ![at.date, at.author, at.metric].includes(index) && !isIdentifying(column) && hasNumbers(index),
  );
  const whoIn = (some: DatedRow[]): number =>
    new Set(some.map(({ cells }) => String(people.map((index) => cells[index])))).size;
  const users = counted(whoIn(dated), "user");
  const readingsOf = (metric: string, own: DatedRow[], shown: number[]): string[] => {
    if (people.length > 0) {
      const active = own.filter(
        ({ cells }) => shown.length === 0 || shown.some((index) => /[1-9]/.test(cells[index] ?? "")),
      );
      return [`${metric}: above zero for ${whoIn(active)} of ${users}`];
    }
    if (shown.length === 0) return [`${metric}: ${counted(own.length, "row")}`];
    const reading = ({ cells, day }: DatedRow): string =>
      `${metric}${day ? ` on ${day}` : ""}: ${shown.map((index) => `${columns[index] === metric ? "" : `${columns[index]} `}${cells[index] ?? ""}`).join(", ")}`;
    return [...new Set([own[0], own.at(-1)])].flatMap((row) => (row ? [reading(row)] : []));
  };
  const metricOf = (metric: string, own: DatedRow[], shown: number[]): Metric => ({
    place: name,
    name: metric,
    day: own.at(-1)?.day ?? null,
    readings: readingsOf(metric, own, shown),
  });
  if (at.metric === -1)
    return figures.map((index) =>
      metricOf(
        columns[index] ?? "",
        dated.filter(({ cells }) => cells[index]),
        [index],
      ),
    );

  const byName = new Map<string, DatedRow[]>();
  for (const row of dated) {
    const metric = row.cells[at.metric];
    if (metric) byName.get(metric)?.push(row) ?? byName.set(metric, [row]);
  }
  return Array.from(byName, ([metric, own]) => metricOf(metric, own, figures));
}

/** In a usage export, a column `name` may name metrics or people. Only another column of people, or the config, tells which. */
function namesPeople(table: Table, file: string, at: Places, { columns: own }: Reading): boolean {
  if (table.columns[at.metric] !== "name" || columnName(own.metric ?? "") === "name") return false;
  const hasOthers = peopleIn(table, at).some((index) => index !== at.metric) || table.columns.some(isIdentifying);
  if (hasOthers || columnName(own.author ?? "") === "name") return true;
  throw badFile(file, `The column "name" of ${file} may hold metrics or people.`, {
    hint: `In ${CONFIG_FILE}, set columns.metric or columns.author to name. Or rename the column to metric or user.`,
  });
}

export function exportIn(text: string, name: string, ofUsage: boolean, reading: Reading): ExportContents {
  const parts = Object.keys(HEADERS) as Part[];
  const table = tableIn(text, name, new Set(parts.flatMap((part) => headersFor(part, reading))));
  const { columns, rows } = table;
  if (rows.length === 0) return { voices: [], metrics: [], notes: [`${name} has no rows.`] };
  const placeOf = (part: Part): number =>
    columns.indexOf(headersFor(part, reading).find((header) => columns.includes(header)) ?? "\0");
  const at = Object.fromEntries(parts.map((part) => [part, placeOf(part)])) as Places;
  if (ofUsage && namesPeople(table, name, at, reading)) at.metric = -1;

  const { days, unread } = daysIn(
    rows.map((row) => row[at.date]?.trim() ?? ""),
    reading.date_order,
  );
  const notes = unread
    ? [
        `${name} has dates such as "${unread}" that could not be told for certain, and they are left out. If day and month may be swapped, set date_order to day-first or month-first in ${CONFIG_FILE}.`,
      ]
    : [];
  if (table.leftOut > 0)
    notes.push(
      `${name} has ${counted(table.leftOut, "rare key")} past its ${columns.length} commonest, which were not read.`,
    );
  const refusal = (lacking: string, part: Part): InputError =>
    badFile(name, `${name} has no column with ${lacking}. Its columns are: ${shortened(columns.join(", "), 1_000)}.`, {
      hint: `Name the column as columns.${part} in ${CONFIG_FILE}.`,
    });

  if (ofUsage) {
    const metrics = metricsIn(table, name, at, days);
    if (metrics.length === 0) throw refusal("metrics or figures", "metric");
    return { voices: [], metrics, notes };
  }
  if (at.text === -1) throw refusal("what customers said", "text");
  if (at.author === -1)
    notes.push(
      `${name} has no column that tells its authors apart, so it counts as one signal. Name one as columns.author in ${CONFIG_FILE}.`,
    );
  return { voices: voicesIn(table, name, at, days), metrics: [], notes };
}
