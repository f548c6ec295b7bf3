import { type Lookup, type Passage, type Retrieval, WebAddress } from "@ideasmith/protocol";
import { cutTo, dayOf, oneLine, sentencesAbout } from "@ideasmith/rubrics";
import { dayWritten } from "@ideasmith/workspace";
import { originOf } from "./origin.ts";
import { type Hit, MOST_HITS } from "./reader.ts";

const SENTENCES = 6;
const SENTENCES_OF_A_THREAD = 4;
/** A changelog and a price list are many short lines, so these are counted in characters. */
const ROOM_FOR_AN_ENTRY = 1_500;
const ROOM_FOR_A_PAGE = 3_000;
const LINES_OF_A_COPY = 300;

/** A number is a Unix time. Any other date is taken as it is written. */
function dayIn(date: Hit["date"]): string | null {
  if (!date) return null;
  const day =
    typeof date === "string"
      ? dayWritten(date)
      : date > 0 && date < 1e13 && dayOf(new Date(date * (date < 1e11 ? 1000 : 1)));
  return day && day > "1981" && day < "2200" ? day : null;
}

function textFor(lookup: Lookup, text: string): Pick<Passage, "sentences" | "excerpt"> {
  if ("question" in lookup) return { sentences: sentencesAbout(text, lookup.question, SENTENCES) };
  if ("include" in lookup) return { sentences: sentencesAbout(text, "", SENTENCES_OF_A_THREAD) };
  const all = sentencesAbout(text, "", LINES_OF_A_COPY);
  let room = lookup.want === "page" || lookup.want === "site" ? ROOM_FOR_A_PAGE : ROOM_FOR_AN_ENTRY;
  const sentences = all.filter(({ length }) => {
    room -= length;
    return room >= 0;
  });
  return sentences.length < all.length ? { sentences, excerpt: true } : { sentences };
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
    ...textFor(lookup, text),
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
