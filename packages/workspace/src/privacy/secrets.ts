export const SECRET_MARK = "[secret]";

/** Of a variable, a header or a parameter. */
export const SECRET_NAME = /key|token|secret|password|authorization/i;

const KEY_PARAMETER = /(^|[_-]|api|access|auth|feed)(key|token|secret|password)$|^(auth|sig|signature)$/i;

export const hasKeyInQuery = (url: string): boolean =>
  [...(URL.parse(url)?.searchParams.keys() ?? [])].some((name) => KEY_PARAMETER.test(name));

/** Stands between texts that are searched together. No rule's match may take it out. */
const SEPARATOR = "\n\0\n";

type Range = readonly [start: number, end: number];

/** The keys and tokens of known services, by secretlint's recommended rules. */
async function knownSecretsIn(content: string): Promise<Range[]> {
  const [{ lintSource }, { secretLintProfiler }, preset] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/profiler"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  secretLintProfiler.setEnabled(false);
  // A comment that tells a linter to look away is no leave to send a key.
  const rules = preset.rules
    .filter(({ meta }) => !meta.id.endsWith("filter-comments"))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  const source = { content, filePath: "text.txt", ext: ".txt", contentType: "text" } as const;
  const { messages } = await lintSource({ source, options: { config: { rules }, noPhysicFilePath: true } });
  // Some rules' ranges end short of the key's own end.
  const rest = (from: number): number => /^[\w+/=-]*/.exec(content.slice(from, from + 500))?.[0].length ?? 0;
  return messages.map(({ range: [start, end] }) => [start, end + rest(end)]);
}

function withoutRanges(text: string, ranges: Range[]): string {
  let [kept, from] = ["", 0];
  for (const [start, end] of ranges.toSorted(([a], [b]) => a - b)) {
    if (start >= from) kept += text.slice(from, start) + SECRET_MARK;
    kept += SEPARATOR.repeat(text.slice(Math.max(start, from), end).split("\0").length - 1);
    from = Math.max(from, end);
  }
  return kept + text.slice(from);
}

// No rule set can know a team's own passwords and keys. Those show only by their place, or by being random.
const BY_PLACE = [
  /(?<=:\/\/)[^\s/:@]{0,100}:(?!\d+[/?#])[^\s]{1,200}?(?=@[\w[][^\s@/]*(?:[\s/]|$))/g,
  /(?<=Authorization["':= ]{1,4}Basic )[\w+/=]{8,}/gi,
  /(?<=\bcurl\b[^\n]{0,200} (?:-u|--user) ["']?)[^\s:"']{1,100}:[^\s"'$][^\s"']{0,200}/g,
];
const LABEL = "pass(?:wor[dt]|wd|phrase)|pwd|secret|token|(?:api|access|private|licen[sc]e)[ _-]?key|_(?:key|pass|pw)";
/** A value that begins so is a price, a variable or a placeholder. */
const NO_VALUE = String.raw`\p{Sc}[\d{(]|\$[a-z_]+(?![^\s"'\x60.,;)])`;
const LABELLED = new RegExp(
  String.raw`((?:${LABEL})["'*]{0,2} {0,3}[:=][ *]{0,3}["'\x60]?|(?:password is|Bearer) ["'\x60]?)(?!${NO_VALUE})([^\s"'\x60&<[{][^\s"'\x60&]{4,200}[^\s"'\x60&.,;)])`,
  "giu",
);

/** As in "Our secret: simplicity", a word or a figure after a word is prose. After a variable's name, or alone after "password", it is not. */
function isProse(before: string, label: string, value: string, after: string): boolean {
  if (/[_=]/.test(label) || before === "_" || /\p{Ll}\p{Lu}/u.test(value)) return false;
  if (/^p/i.test(label) && label.includes(":") && /^["'`\n]?$/.test(after)) return false;
  return /^(?:[\d.,/%]+-?)?[\p{L}/-]*$/u.test(value);
}

function isRandom(run: string): boolean {
  const changes = (pattern: RegExp): number => run.match(pattern)?.length ?? 0;
  const ofDigits = changes(/\d(?=[a-z])|[a-z](?=\d)/gi);
  return ofDigits >= 5 || (ofDigits + changes(/[a-z](?=[A-Z])/g)) / run.length >= 0.25;
}

const withoutUnknownSecrets = (text: string): string =>
  BY_PLACE.reduce((rest, place) => rest.replace(place, SECRET_MARK), text)
    .replace(LABELLED, (whole, label: string, value: string, at: number, all: string) =>
      isProse(all.charAt(at - 1), label, value, all.charAt(at + whole.length)) ? whole : label + SECRET_MARK,
    )
    .replace(/[\w+/=-]{20,}/g, (word) => (word.match(/[a-z\d]{20,}/gi)?.some(isRandom) ? SECRET_MARK : word));

/** The texts, each with a mark in place of every secret. */
export async function withoutSecrets(texts: readonly string[]): Promise<string[]> {
  const whole = texts.map((text) => text.replaceAll("\0", "")).join(SEPARATOR);
  const rest = withoutRanges(whole, await knownSecretsIn(whole));
  return rest.split(/\n?\0\n?/).map(withoutUnknownSecrets);
}
