export const SECRET_MARK = "[secret]";

/** Of a variable, a header or a parameter. */
export const SECRET_NAME = /key|token|secret|password|authorization/i;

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
const IN_AN_ADDRESS = /(?<=:\/\/)[^\s/:@]{0,100}:[^\s/]{1,200}(?=@[\w[])/g;
const LABEL = "passw(?:or[dt]|d)|pwd|secret|token|(?:api|access|private|licen[sc]e)[ _-]?key|_key";
const LABELLED = new RegExp(
  String.raw`((?:${LABEL})["'*]{0,2} {0,3}([:=])[ *]{0,3}["'\x60]?|(?:password is|Bearer) ["'\x60]?)([^\s"'\x60&\p{Sc}<[{][^\s"'\x60&]{4,200}[^\s"'\x60&.,;)])`,
  "giu",
);

/** After a colon, as in "Our secret: simplicity", a word or a figure is prose. */
const isProse = (value: string): boolean => /^(?:[\d.,/%]+-?)?[\p{L}/-]*$/u.test(value);

function isRandom(run: string): boolean {
  const changes = (pattern: RegExp): number => run.match(pattern)?.length ?? 0;
  const ofDigits = changes(/\d(?=[a-z])|[a-z](?=\d)/gi);
  return ofDigits >= 5 || (ofDigits + changes(/[a-z](?=[A-Z])/g)) / run.length >= 0.25;
}

const withoutUnknownSecrets = (text: string): string =>
  text
    .replace(IN_AN_ADDRESS, SECRET_MARK)
    .replace(LABELLED, (whole, label: string, sign: string | undefined, value: string) =>
      (sign === "=" && !label.endsWith(" ")) || !isProse(value) ? label + SECRET_MARK : whole,
    )
    .replace(/[\w+/=-]{20,}/g, (word) => (word.match(/[a-z\d]{20,}/gi)?.some(isRandom) ? SECRET_MARK : word));

/** The texts, each with a mark in place of every secret. */
export async function withoutSecrets(texts: readonly string[]): Promise<string[]> {
  const whole = texts.map((text) => text.replaceAll("\0", "")).join(SEPARATOR);
  const rest = withoutRanges(whole, await knownSecretsIn(whole));
  return rest.split(/\n?\0\n?/).map(withoutUnknownSecrets);
}
