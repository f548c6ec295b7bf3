import { contentWordsOf, distinct, stemOf } from "@ideasmith/rubrics";
import type { Voice } from "./export-file.ts";

const MOST_VOICES = 60;
const THEMES = 8;
/** Past five signals, evidence grows no stronger. */
const VOICES_OF_A_THEME = 6;
const WITH_MONEY = 2;
const STEMS_TRIED = 60;

const FILLER = new Set(
  `about also always been could does doesn't don't even from good great have just like love make more much need needs never nice only other please really
  should some still than thank thanks that their them then there they thing this very want well were what when where which will wish with would your
  aber auch bitte dass eine einen gerne nicht oder sehr sind wenn wird`.split(/\s+/),
);

interface Theme {
  word: string;
  voices: Voice[];
  authors: number;
}

function themesIn(voices: readonly Voice[]): Theme[] {
  const byStem = new Map<string, Omit<Theme, "authors">>();
  for (const voice of voices) {
    for (const word of contentWordsOf(voice.text.slice(0, 2_000))) {
      if (FILLER.has(word) || /\d/.test(word)) continue;
      const theme = byStem.get(stemOf(word)) ?? { word, voices: [] };
      if (theme.voices.at(-1) !== voice) theme.voices.push(voice);
      byStem.set(stemOf(word), theme);
    }
  }
  return Array.from(byStem.values(), (theme) => ({
    ...theme,
    authors: new Set(theme.voices.map(({ author }) => author)).size,
  }))
    .filter(({ authors }) => authors > 1)
    .sort((a, b) => b.authors - a.authors)
    .slice(0, STEMS_TRIED);
}

/** From different authors, a few with money at stake first. */
function someOf(voices: readonly Voice[], most: number): Voice[] {
  const paying = voices.filter(({ money }) => money).slice(0, WITH_MONEY);
  return distinct([...paying, ...voices.filter(({ money }) => !money), ...voices], ({ author }) => author).slice(
    0,
    most,
  );
}

/** A sample of one size however large the exports are: the newest voices on each of the commonest themes, and then the newest of all. */
export function sampleOf(all: readonly Voice[]): { voices: Voice[]; themes: Omit<Theme, "voices">[] } {
  if (all.length <= MOST_VOICES) return { voices: [...all], themes: [] };
  const newest = all.toSorted((a, b) => (a.day === b.day ? 0 : (a.day ?? "") < (b.day ?? "") ? 1 : -1));
  const covered = new Set<Voice>();
  const chosen: Theme[] = [];
  for (const theme of themesIn(newest)) {
    // A word that mostly comes with a commoner one is part of the same theme.
    const own = theme.voices.filter((voice) => !covered.has(voice));
    if (chosen.length === THEMES || own.length * 2 < theme.voices.length) continue;
    chosen.push({ ...theme, voices: own });
    for (const voice of own) covered.add(voice);
  }
  const rest = someOf(
    newest.filter((voice) => !covered.has(voice)),
    MOST_VOICES,
  );
  const voices = [
    ...new Set([
      ...chosen.flatMap((theme) => someOf(theme.voices, VOICES_OF_A_THEME)),
      ...rest,
      ...newest.slice(0, MOST_VOICES),
    ]),
  ];
  return { voices: voices.slice(0, MOST_VOICES), themes: chosen.map(({ word, authors }) => ({ word, authors })) };
}
