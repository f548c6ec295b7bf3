import type { Lookup, Method, PageCopy, Passage, Retrieval, ToolError } from "@ideasmith/protocol";
import { distinct, inTurn, sum } from "../lists.ts";
import { pageOf } from "./independence.ts";
import { isSearch, type SourceQuery } from "./source-queries.ts";

export type Answered = SourceQuery & Retrieval;

/** As many as one call of a judge reads. */
export const MOST_PASSAGES = 18;

/** The lookups take turns, so that no one source fills the list. A page that two tools found appears once. */
export function passagesOf(answers: readonly Pick<Retrieval, "passages">[], most = MOST_PASSAGES): Passage[] {
  const readFirst = inTurn(answers.map(({ passages }) => passages)).sort(
    (a, b) => Number(a.secondHand) - Number(b.secondHand),
  );
  // One lookup may give several passages of a page, such as the entries of a changelog.
  const finderOf = new Map(answers.flatMap(({ passages }, index) => passages.map((passage) => [passage, index])));
  const firstFinders = new Map(distinct(readFirst, pageOf).map((passage) => [pageOf(passage), finderOf.get(passage)]));
  return readFirst.filter((passage) => firstFinders.get(pageOf(passage)) === finderOf.get(passage)).slice(0, most);
}

function askedIn(lookup: Lookup): string {
  if (isSearch(lookup)) return lookup.question;
  if (lookup.want === "docs") return `the documentation of ${lookup.library}`;
  return `the ${lookup.want} ${"repo" in lookup ? `of ${lookup.repo}` : `at ${new URL(lookup.url).host}`}`;
}

export const distinctErrors = (errors: readonly ToolError[]): ToolError[] =>
  distinct(errors, ({ source, message }) => `${source} ${message}`);

export function mergeMethods(methods: readonly Method[]): Method {
  const calls = methods.flatMap((method) => method.calls);
  const nameOf = ({ source, tool }: Method["calls"][number]): string => `${source} ${tool}`;
  return {
    calls: distinct(calls, nameOf).map((call) => ({
      ...call,
      count: sum(calls.map((other) => (nameOf(other) === nameOf(call) ? other.count : 0))),
    })),
    searches: [...new Set(methods.flatMap(({ searches }) => searches))],
    failures: distinctErrors(methods.flatMap(({ failures }) => failures)),
    answered: sum(methods.map(({ answered }) => answered)),
    overBudget: sum(methods.map(({ overBudget }) => overBudget)),
  };
}

export function methodOf(answers: readonly Answered[], overBudget = 0): Method {
  const ofOne = ({ source: { name: source }, lookup, calls, error }: Answered): Method => ({
    calls: calls.map((tool) => ({ source, tool, count: 1 })),
    searches: error === null ? [askedIn(lookup)] : [],
    failures: error === null ? [] : [{ source, message: error }],
    answered: Number(error === null),
    overBudget: 0,
  });
  return { ...mergeMethods(answers.map(ofOne)), overBudget };
}

const CHANGES_SHOWN = 12;

/** Of a page that was read before, only what has changed: the lines that are new, and those that are gone. */
export function sinceLastCopy(answer: Answered, copies: readonly PageCopy[]): Answered {
  const { copy } = answer;
  const [page] = answer.passages;
  const last = copies.find(({ url }) => url === copy?.url);
  if (!copy || !last || !page) return answer;
  const onlyIn = (these: string[], those: string[]): string[] =>
    these.filter((line) => !those.includes(line)).slice(0, CHANGES_SHOWN);
  const day = last.retrievedAt.slice(0, 10);
  const changes = [
    { ...page, title: `${page.title} (new since ${day})`, sentences: onlyIn(copy.lines, last.lines) },
    {
      ...page,
      title: `${page.title} (gone since ${day})`,
      sentences: onlyIn(last.lines, copy.lines),
      retrievedAt: last.retrievedAt,
    },
  ];
  return { ...answer, passages: changes.filter(({ sentences }) => sentences.length > 0) };
}
