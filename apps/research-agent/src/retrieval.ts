import { type Lookup, type Passage, type Retrieval, WebAddress } from "@ideasmith/protocol";
import { cutTo, dayOf, oneLine, sentencesAbout } from "@ideasmith/rubrics";
import { originOf } from "./origin.ts";
import type { Hit } from "./reader.ts";

const SENTENCES = 6;
const SENTENCES_OF_A_THREAD = 4;
const SENTENCES_OF_A_PAGE = 14;
const LINES_OF_A_COPY = 300;
const MOST_HITS = 40;

/** A number is a Unix time. A date without a zone is taken as it is written. */
function dayIn(date: Hit["date"]): string | null {
  if (!date) return null;
  const written = typeof date === "string" && /^\d{4}-\d\d-\d\d/.exec(date)?.[0];
  const moment = new Date(
    typeof date === "number" ? date * (date < 1e11 ? 1000 : 1) : written || (/\b\d{4}\b/.test(date) ? date : ""),
  );
  const year = moment.getUTCFullYear();
  return year > 1980 && year < 2200 ? dayOf(moment) : null;
}

function sentencesFor(lookup: Lookup, text: string): string[] {
  if ("question" in lookup) return sentencesAbout(text, lookup.question, SENTENCES);
  if (lookup.want === "page" || lookup.want === "site") return sentencesAbout(text, "", SENTENCES_OF_A_PAGE);
  return sentencesAbout(text, "", "include" in lookup ? SENTENCES_OF_A_THREAD : SENTENCES);
}

function isPublicAddress(url: string): boolean {
  return WebAddress.safeParse(url).success && !/[\s\p{Cc}]/u.test(url) && !new URL(url).password;
}

/** Cuts what a source gave down to what a journal keeps. A hit without a web address or a sentence is left out. */
export function retrievalOf(lookup: Lookup, hits: Hit[], now: Date): Pick<Retrieval, "passages" | "copy"> {
  const retrievedAt = now.toISOString();
  const passageOf = ({ url, title, text, date, author, secondHand = false }: Hit): Passage => ({
    url,
    title: cutTo(oneLine(title).toWellFormed(), 160),
    sentences: sentencesFor(lookup, text),
    publishedAt: dayIn(date),
    retrievedAt,
    kind: "market",
    origin: originOf(url, author),
    secondHand,
  });
  const usable = hits.filter(({ url }) => isPublicAddress(url)).slice(0, MOST_HITS);
  const passages = usable.map(passageOf).filter(({ sentences }) => sentences.length > 0);
  if (lookup.want !== "page") return { passages };
  return {
    passages,
    copy: { url: lookup.url, retrievedAt, lines: sentencesAbout(hits[0]?.text ?? "", "", LINES_OF_A_COPY) },
  };
}
