const EMAIL = /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){0,4}\.\p{L}{2,24}/gu;
const HANDLE = /(?<![\w/])@[A-Za-z][\w-]{1,38}(?![\w/-])/g;

/** Nine digits or more, as a phone, a card or an account has. */
const LONG_NUMBER =
  /(?<![\w\p{Sc}]|\d[.,-])(?!\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}\b)\+?\(?\d(?:[ \u00a0()./\u2010-\u2013-]{0,2}\d){8,18}(?!\w)(?! ?[%\p{Sc}])/gu;

/** An amount, a round number, a range, a list of fractions, or a row of figures. A phone's number often begins with + or 0. */
const FIGURES = [
  /^[1-9]\d?(?:[ \u00a0.]\d{3})+$/,
  /^[1-9]\d*00000$|^[1-9]\d\d(?:[ \u00a0.]\d{3})*[ \u00a0.]000$/,
  /^(?:0|[1-9]\d*)\.\d+(?: (?:0|[1-9]\d?)\.\d\d?)*$/,
  /^[1-9][\d. ]*00 ?[\u2013/-] ?[1-9][\d. ]*(?:00|99)$/,
  /^[1-9]\d* \(\d+$/,
  /^(?:(?:19|20)\d\d[ /\u2013-]*)+$/,
  /^[1-9]\d*0(?: [1-9]\d*0){2,}$|^[1-9]\d\d(?: [1-9]\d\d){3,}$|^[1-9]\d{3,4}(?:\/[1-9]\d{3,4}){2,}$/,
];

/** After such words, a shorter or a round number is a phone's too. */
const DIALLED = String.raw`\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?!\d)`;
const AFTER_CALL = new RegExp(
  String.raw`\b(?:call|ring|text|reach|dial|tel|telefon|phone|mobile|cell|fax|whatsapp)(?:[ .:]{1,3}(?:me|us|at|on|is|no|number)\b){0,3}[ .:#]{1,3}(?!\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4}|\d{1,3}(?:[ .]?000){2})${DIALLED}(?:(?: or |, | ?/ ?)${DIALLED})*`,
  "gi",
);

const NAME = String.raw`\p{Lu}[\p{L}'’.-]{0,30}`;
const HOUSE = String.raw`\d{1,5}(?: ?[A-Za-z])?(?![\p{L}\p{N}])`;
const KINDS = "Street|Road|Rd|Avenue|Ave|Lane|Boulevard|Blvd|Crescent|Parkway";
/** These are ordinary words too. */
const DOUBTFUL_KINDS = "St|Ln|Drive|Dr|Way|Court|Ct|Place|Terrace|Close|Square|Highway|Gardens";
const NAMES = String.raw`(?!Google |(?:Minute|Hour|Day|Week|Month|Year|Step|Best) )(?:(?:${NAME}|\d{1,3}(?:st|nd|rd|th)) ){1,3}`;
/** The phrase ends here. In "30 street food vendors" and "Stellplatz 50 Euro" it goes on. */
const ENDS = String.raw`(?= ?(?:[,;:!?)\n]|\.(?!\d)|$|- |\d{5}\b|(?:and|or|but|so|in|is|was|for|on|at|by|if|since|near|now|today|please|thanks|[Ff]lat|[Aa]pt|und|oder|ist|et|[ye]|à)(?!\p{L})))`;
const FLAT = String.raw`(?:,? (?:[Aa]pt|[Aa]partment|[Ff]lat|[Ss]uite|[Uu]nit)\.? ?#?\d\w{0,4})?`;
const TOWN = String.raw`(?:,? (?:${NAME},? ){0,3}(?:[A-Z]{2} \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})\b|,? \d{5} ${NAME})?`;

/** A house with its street, as English, German, Dutch, French, Spanish, Portuguese and Italian write it. */
const STREETS = [
  String.raw`${HOUSE},? ${NAMES}(?:(?:${KINDS})\b(?! (?:[Ff]ood|\p{Ll}{3,}s)\b)|(?:${DOUBTFUL_KINDS})\b${ENDS})`,
  String.raw`${HOUSE} (?:(?!(?:the|an?|per|on|in|of|by|for|to|and|every|each|one|miles?|km|more|new) )\p{L}{2,20} ){1,2}(?:street|road|avenue|boulevard|STREET|ROAD|AVENUE)\b${ENDS}`,
  String.raw`(?:${NAME}er (?:Straße|Strasse|Str\.|Weg|Platz|Allee)|\p{L}[\p{L}-]{2,40}(?:[Ss]tra(?:ß|ss)e|[Ss]tr\.|gasse|allee|straat|laan|gracht)) ?${HOUSE}`,
  String.raw`\p{Lu}(?!rbeits|ark)\p{L}{2,30}(?:weg|platz|damm) ?${HOUSE}${ENDS}`,
  `${HOUSE},? (?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Cc]hemin|[Ii]mpasse|[Qq]uai) (?:(?:de|du|des|la|le) |[dl]['’]){0,2}${NAME}(?: ${NAME}){0,2}`,
  `(?:Calle|Avenida|Carrera|Paseo|Rua|Via|Viale|Piazza|Corso) (?:(?:de|del|da|do|la|della|dei) ){0,2}(?:${NAME},? ){1,3}${HOUSE}${ENDS}`,
  String.raw`(?:P\.? ?O\.? Box|Postfach) \d{1,8}`,
];
const STREET_ADDRESS = new RegExp(String.raw`(?<![\p{L}\p{N}\p{Sc}])(?:${STREETS.join("|")})${FLAT}${TOWN}`, "gu");

/** Takes out e-mail and street addresses, and phone and card numbers. A business's figures stay. */
export function withoutContactDetails(text: string): string {
  const withoutEmail = text.includes("@") ? text.replace(EMAIL, "[email]") : text;
  if (!/\d/.test(withoutEmail)) return withoutEmail;
  return withoutEmail
    .replace(STREET_ADDRESS, "[address]")
    .replace(AFTER_CALL, (numbers) => numbers.replace(new RegExp(DIALLED, "g"), "[number]"))
    .replace(LONG_NUMBER, (number) => (FIGURES.some((figure) => figure.test(number)) ? number : "[number]"));
}

const INTRODUCED = new RegExp(
  String.raw`\b((?:[Mm]y name is|[Mm]ein Name ist|Mrs?\.?|Ms\.?|Herrn?|Frau) |(?:[Rr]egards|[Ss]incerely|[Cc]heers|[Tt]hanks|[Gg]rüße),\s{1,3}(?=${NAME}(?: ${NAME})?[ \t]*$))${NAME}(?: ${NAME})?`,
  "gmu",
);

/** For what other people wrote: also takes out handles, and a name after a title or under a greeting. */
export const withoutPersonalDetails = (text: string): string =>
  withoutContactDetails(text).replace(HANDLE, "[user]").replace(INTRODUCED, "$1[name]");
