// The layouts that are plainly settings. Code seldom resembles them, so a value counts even if it reads like a name.
import { type Conditions, type Layout, layout } from "./layouts.ts";
import { bareAt, stringAt } from "./literals.ts";
import { VARIANT } from "./names.ts";
import { scalarAt, shellValueAt } from "./setting-values.ts";
import { ASSIGN, GAP, LABEL, LINE_END, LINE_START, NEXT_LINE, QUOTE } from "./syntax.ts";
import { WORDS } from "./values.ts";

const { raw } = String;

const UPPER_CASE = /^[A-Z\d_]+$/;
const LOWER_CASE = new RegExp(raw`^[a-z\d_.-]*(?:password|passphrase|secret|mnemonic)${VARIANT}$`);
const WHOLE_LINE = { before: LINE_START, after: new RegExp(`["']?${LINE_END.source}`, "y") };
/** The last field of an object in code ends its line too, but a bracket follows it. */
const END_OF_ENTRY = new RegExp(raw`(?=${LINE_END.source})(?!${NEXT_LINE}[})\]])`, "y");
const CONNECTION_FIELD = "(?:server|host|source|database(?:name)?|catalog|port|user(?: ?id|name)?|uid)=";
const CONNECTION_VALUE = raw`=([^\s;"'{][^\s;"]{6,254}[^\s;"'\\])`;

/** In code, such a value is a message, a selector, a constant or a type. */
const NAME_OR_MESSAGE =
  /\s|^[A-Z_]+$|^(?!.*\d).*(?:[pP]ass(?:w(?:or)?d)?|PASS|[sS]ecret|[tT]oken|[kK]ey|[aA]uth|[cC]redential)s?(?![a-z])/;
/** `HashedPassword` */
const TYPE_FOR_SECRET = /^(?!My|Super|Top)[A-Z][a-zA-Z]*(?:Password|Secret|Token|Key)[a-zA-Z]*$/;
const FIELD_FOR_PASSWORD = /^\w+\.\w*(?:pass|pw)\w*$/i;
/** A sentence about a password, as in a function's documentation. */
const PROSE = /^\d+ | (?:an?|the|to|of|for|is|if|or|in|be|with) |^(?:an?|the) | #/i;

function setting(joint: string, conditions: Conditions = {}, read: Layout["read"] = stringAt): Layout {
  return layout("setting", joint, read, conditions);
}

export const SETTINGS: readonly Layout[] = [
  // DB_PASSWORD=…    -e "DB_PASSWORD=…"    DB_PASSWORD: …    --password …
  setting("=(?!=)", { name: UPPER_CASE }, shellValueAt),
  setting(`:${GAP}`, { name: UPPER_CASE }),
  setting(raw`:[ \t]${GAP}`, { name: UPPER_CASE, after: /(?! [a-z])\s|$/y }, scalarAt),
  setting("[= ](?!-)", { name: /^password$/, before: /--$/, unless: /^[A-Z_]+$/ }, shellValueAt),
  // "password": "…"    'PASSWORD': '…'
  setting(`${QUOTE}: ?`),
  // dbPassword: …    db.password=…    password=… user=me
  setting(raw`:[ \t]${GAP}`, { before: LINE_START, after: /["'](?![,;])/y }),
  setting(
    raw`:[ \t]${GAP}|=`,
    { before: LINE_START, after: END_OF_ENTRY, unless: TYPE_FOR_SECRET },
    scalarAt,
  ),
  setting("=", { name: LOWER_CASE, before: LINE_START, after: / /y }, bareAt),
  // password = …, which is also how code assigns a variable
  setting(`=|${GAP} = `, { name: LOWER_CASE, ...WHOLE_LINE }),
  setting(`${GAP} = `, { name: LOWER_CASE, ...WHOLE_LINE }, bareAt),
  // secret: '…',    const password = "…";    <password>…</password>, but not `a ? "secret" : "…"`
  setting(`(?!${QUOTE} :)${ASSIGN}`, { unless: NAME_OR_MESSAGE }),
  setting(raw`>([^\s<]{8,256})(?=</)`, { before: /<$/, unless: NAME_OR_MESSAGE }),
  // Kubernetes's `name: DB_PASSWORD`, and then `value: …`
  setting(`["']?,?(?:${NEXT_LINE}| )?"?value"?: ?`, { before: LABEL }, shellValueAt),

  // Server=db;Pwd=…    Password=…;Server=db
  setting(raw`${CONNECTION_VALUE}(?=[;"'\\\s]|$)`, {
    before: new RegExp(`${CONNECTION_FIELD}.*; ?$`, "i"),
    unless: FIELD_FOR_PASSWORD,
    kind: "password",
  }),
  setting(`${CONNECTION_VALUE}(?=; ?[a-z ]{0,8}${CONNECTION_FIELD})`, {
    unless: FIELD_FOR_PASSWORD,
    kind: "password",
  }),

  // Several words without quotes. After `=`, the later ones may be a command, so the name or digits must say otherwise.
  setting(`=(${WORDS})`, { name: /^[A-Z_]*(?:PHRASE|MNEMONIC)$/, after: /["\r\n]|$| #/y, unless: / #/ }),
  setting(raw`(?:: {1,40}| ?= ?)(?=(?:\w{1,40} ){2})(${WORDS})`, {
    name: /phrase|mnemonic/i,
    ...WHOLE_LINE,
    unless: PROSE,
  }),
  setting(raw`(?:: {1,40}|=(?=\S{1,40} \w{0,40}\d))(?=\w{0,40}\d)(${WORDS})`, {
    ...WHOLE_LINE,
    unless: PROSE,
  }),
];
