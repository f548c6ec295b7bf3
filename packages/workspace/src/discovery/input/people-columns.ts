import type { Table } from "../../input/table.ts";

const endingIn = (words: string): RegExp => new RegExp(`(^|_)(${words.trim().split(/\s+/).join("|")})$`);

const PEOPLE = endingIn(`
  names? firstname lastname surname fullname vorname nachname nombres? apellidos? nom pr[eé]nom nome cognome naam
  author customer client cliente kunde reviewer respondent participant teilnehmer attendee interviewee employee student
  patient member user username login requester reporter submitter assignee agent owner contact person sender from by
  e_?mail email_address`);
const OTHERS = /(^|_)(company|account|organi[sz]ation|org|firma|address|street|adresse)(_name|_line_?\d)?$/;
const THINGS = endingIn(`
  (metric|feature|event|page|action|product|app|plan|file|channel|survey|package|tags?|status|group)(_name)?
  title subject summary category topic theme type source platform device browser country city role user_agent`);

/** Numbers that are no figures. */
export const isIdentifying = (column = ""): boolean =>
  /(^|_)(id|phone|mobile|tel|telephone|zip|postcode|postal_code)(_number)?$/.test(column);

/** A company or a place. */
export const namesOthers = (column: string): boolean => OTHERS.test(column);

const FULL_NAME = /^\p{Lu}[\p{L}\p{M}'’.-]*,?(?: (?:\p{Ll}{1,3} ){0,2}\p{Lu}[\p{L}\p{M}'’.-]*){1,3}$/u;
const ROWS_LOOKED_AT = 200;

/** Under any header, cells that read as full names and seldom repeat. A category repeats. */
function holdsFullNames({ rows }: Table, index: number): boolean {
  const cells = rows.slice(0, ROWS_LOOKED_AT).flatMap((row) => row[index]?.trim() || []);
  const names = new Set(cells.filter((cell) => FULL_NAME.test(cell)));
  return names.size > cells.length / 3;
}

/** The places of the columns that say who a row is of, or about. */
export const peopleIn = (table: Table, at: Record<"author" | "text" | "question", number>): number[] =>
  table.columns.flatMap((column, index) => {
    if (OTHERS.test(column) || [at.text, at.question].includes(index)) return [];
    const isPerson = !THINGS.test(column) && (PEOPLE.test(column) || holdsFullNames(table, index));
    return index === at.author || isPerson ? index : [];
  });
