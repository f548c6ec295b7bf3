import { InputError } from "@ideasmith/protocol";
import { counted } from "@ideasmith/rubrics";
import { columnName, type Table, tableIn } from "../../input/table.ts";
import { CONFIG_FILE } from "../places.ts";
import type { DiscoveryConfig } from "./config-schema.ts";
import { daysIn } from "./dates.ts";

/** What one customer said in one row. */
export interface Voice {
  place: string;
  /** Whoever wrote it, as the file names them. It never leaves this machine. */
  author: string;
  /** The row's cells that name a person or a company. */
  names: string[];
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

const NAMING = /(^|_)(name|author|customer|company|account|reviewer|respondent|user|username)$/;
const NUMBER = /^[-+]?\p{Sc}?\s?\d[\d.,'’\s]*\s?[%\p{Sc}]?$/u;

type Reading = Pick<DiscoveryConfig, "columns" | "date_order">;
type Places = Record<Part, number>;

const headersFor = (part: Part, { columns }: Reading): string[] => {
  const own = (columns as Partial<Record<Part, string>>)[part];
  return [...(own ? [columnName(own)] : []), ...HEADERS[part].split(" ")];
};

function voicesIn({ columns, rows }: Table, name: string, at: Places, days: (string | null)[]): Voice[] {
  const naming = columns.flatMap((column, index) => (NAMING.test(column) ? [index] : []));
  return rows.flatMap((row, index) => {
    const cell = (part: Part): string => row[at[part]]?.trim() ?? "";
    const labelled = (["amount", "outcome"] as const).filter(cell).map((part) => `${columns[at[part]]}: ${cell(part)}`);
    const voice: Voice = {
      place: `${name}, entry ${index + 1}`,
      // Rows without an author may all be one person's.
      author: cell("author").toLowerCase() || `anyone in ${name}`,
      names: naming.map((column) => row[column] ?? ""),
      day: days[index] ?? null,
      question: cell("question"),
      text: cell("text").normalize(),
      money: /[1-9]/.test(cell("amount")) ? labelled.join(", ") : "",
    };
    return /\p{L}/u.test(voice.text) ? [voice] : [];
  });
}

/** Figures are quoted as they stand, so no decimal mark has to be guessed. */
function metricsIn({ columns, rows }: Table, name: string, at: Places, days: (string | null)[]): Metric[] {
  const dated = rows
    .map((cells, index) => ({ cells: cells.map((cell) => cell.trim()), day: days[index] ?? null }))
    .sort((a, b) => (a.day ?? "").localeCompare(b.day ?? ""));
  const figures = columns.flatMap((column, index) => {
    const isFigure =
      ![at.date, at.author, at.metric].includes(index) &&
      !/(^|_)id$/.test(column) &&
      dated.some(({ cells }) => NUMBER.test(cells[index] ?? ""));
    return isFigure ? [index] : [];
  });
  const metricOf = (metric: string, own: typeof dated, shown: number[]): Metric => {
    const reading = ({ cells, day }: (typeof dated)[number]): string =>
      `${metric}${day ? ` on ${day}` : ""}: ${shown.map((index) => `${columns[index] === metric ? "" : `${columns[index]} `}${cells[index] ?? ""}`).join(", ")}`;
    const ends = [...new Set([own[0], own.at(-1)])].flatMap((row) => (row ? [reading(row)] : []));
    return {
      place: name,
      name: metric,
      day: own.at(-1)?.day ?? null,
      readings: shown.length > 0 ? ends : [`${metric}: ${counted(own.length, "row")}`],
    };
  };
  if (at.metric === -1)
    return figures.map((index) =>
      metricOf(
        columns[index] ?? "",
        dated.filter(({ cells }) => cells[index]),
        [index],
      ),
    );

  const byName = new Map<string, typeof dated>();
  for (const row of dated) {
    const metric = row.cells[at.metric];
    if (metric) byName.get(metric)?.push(row) ?? byName.set(metric, [row]);
  }
  return Array.from(byName, ([metric, own]) => metricOf(metric, own, figures));
}

export function exportIn(text: string, name: string, ofUsage: boolean, reading: Reading): ExportContents {
  const parts = Object.keys(HEADERS) as Part[];
  const table = tableIn(text, name, new Set(parts.flatMap((part) => headersFor(part, reading))));
  const { columns, rows } = table;
  if (rows.length === 0) return { voices: [], metrics: [], notes: [`${name} has no rows.`] };
  const placeOf = (part: Part): number =>
    columns.indexOf(headersFor(part, reading).find((header) => columns.includes(header)) ?? "\0");
  const at = Object.fromEntries(parts.map((part) => [part, placeOf(part)])) as Places;

  const { days, unread } = daysIn(
    rows.map((row) => row[at.date]?.trim() ?? ""),
    reading.date_order,
  );
  const notes = unread
    ? [
        `${name} has dates such as "${unread}" that could not be told for certain, and they are left out. If day and month may be swapped, set date_order to day-first or month-first in ${CONFIG_FILE}.`,
      ]
    : [];
  const refusal = (lacking: string, part: Part): InputError =>
    new InputError(`${name} has no column with ${lacking}. Its columns are: ${columns.join(", ")}.`, {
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
