// The ways in which a value follows its name. Every pattern starts at the name's end, and its reach is bounded.
import type { Tie } from "./evidence.ts";
import { anyAt, bareAt, type Literal, quotedAt, restOfLineAt } from "./literals.ts";
import type { NameKind } from "./names.ts";
import { ASSIGN, CLOSE, GAP, LABEL, LINE_END, LINE_START, NEXT_LINE, QUOTE, VALUE_FIELD } from "./syntax.ts";

export interface Conditions {
  /** What the name must be, what must come before it, and what after the value. */
  readonly name?: RegExp;
  readonly before?: RegExp;
  readonly after?: RegExp;
  /** What the value must not be. */
  readonly unless?: RegExp;
  /** What any name means in this layout. */
  readonly kind?: NameKind;
}

export interface Layout {
  readonly tie: Tie;
  /** It leads up to the value. If it has a group, that is the value. */
  readonly joint: RegExp;
  readonly read: (text: string, at: number) => Literal | undefined;
  readonly conditions: Conditions;
}

const { raw } = String;

const TYPE = raw`(?:\??: ?[\w&.<>[\]|? ]{1,40}| \[?\]?(?:string|byte) )`;
/** What can wrap a string: `Some("…")`, `[]byte("…")`, `["…"]`, and PHP's `string(16) "…"`. */
const WRAPPER = raw`(?:string\(\d+\) |(?:Some|(?:new )?(?:Secret)?Str(?:ing)?(?:::from)?|\[\]byte|Buffer\.from)\(|\[|\()?`;
const SCHEME = "(?:basic|bearer|token|bot|api-?key) {1,8}";
/** The fields of the same record that come before its value. */
const OTHER_FIELDS = raw`(?:(?!\bname\W{0,2}[:=]|${NEXT_LINE}- \S|\n\r?\n)[^{}<>]){0,200}?`;

export function layout(tie: Tie, joint: string, read = anyAt, conditions: Conditions = {}): Layout {
  return { tie, joint: new RegExp(joint, "iy"), read, conditions };
}

export const LAYOUTS: readonly Layout[] = [
  // password = "…"    password: str = b"…"    "X-Token": ["…"]
  layout("assigned", raw`(?:${TYPE}=${GAP}|${ASSIGN})(?:${NEXT_LINE})?${WRAPPER}`, quotedAt),
  // "token": "… where a tool has cut the line short
  layout("near", raw`${ASSIGN}${QUOTE}([\w+/~-]{16,2048})(?=\s|$|…|\.\.\.)`),
  // PASSWORD=…
  layout("assigned", "=(?!=)", bareAt),
  // In source code a value without quotes is an expression. In YAML and INI files it is all that is left of the line.
  layout("assigned", ASSIGN, bareAt, { before: LINE_START, after: LINE_END }),
  layout("assigned", ASSIGN, restOfLineAt, { before: LINE_START }),
  // INFO using password: …    X-Auth-Token: … (expires soon)
  layout("assigned", ": {1,8}", bareAt, { after: /\r?\n|$| [(a-z]/y }),
  // login failed, password: … user: me    X-Api-Key:[…]
  layout("near", raw`${ASSIGN}\[?`, bareAt),
  // Authorization: Basic …    -H 'X-Api-Key: …'
  layout("assigned", `${ASSIGN}${QUOTE}?${SCHEME}`, bareAt),
  layout("assigned", ": ?", bareAt, { before: /(?:-H|--header) ?["']$/ }),
  // Pwd={…};
  layout("assigned", raw`=\{([^\s{}]{8,128})(?=\};)`),
  // "password" = "old" -> "…"
  layout("assigned", raw`${ASSIGN}"[^"\n]{0,256}" -> `, quotedAt),
  // --password …
  layout("assigned", raw` {1,8}(?![-./~]|\w{1,12}=[^=\s])`, anyAt, { before: /(?:^|[\s"'])--$/ }),

  // password = env.X || "…"    password = getenv("X", "…")    ${PASSWORD:-…}    password: ${X:…}
  layout("near", raw`(?:${ASSIGN}[\w.[\]()"'$?]{1,80}|${CLOSE}\)?) ?(?:\|\||\?\?|\?:|or) ?`, quotedAt),
  layout(
    "near",
    raw`${ASSIGN}[\w.:]{0,24}(?:env|get|fetch|config)\w{0,16}\(["'][\w.]{1,64}["'], ?(?:default=)?`,
    quotedAt,
  ),
  layout("assigned", ":[-=]?", anyAt, { before: /\$\{$/ }),
  layout("assigned", raw`${ASSIGN}["']?\$\{[\w.]{1,64}:[-=]?`, bareAt),
  // setPassword("…")    put("password", "…")    1) "requirepass" 2) "…"
  layout("near", raw`\(`, quotedAt),
  layout("near", raw`${QUOTE}(?:,${GAP}(?:${NEXT_LINE}|default=)?|${NEXT_LINE}\d+\) )`, quotedAt),
  // #define PASSWORD "…"    WITH PASSWORD '…'    password    …    │ PASSWORD │ … │
  layout("near", raw`[ \t]{1,80}(?:is )?`),
  layout("near", raw`[ \t]{0,80}[|│┃║][ \t]{0,80}`, anyAt, { after: /[ \t]{0,200}(?:[|│┃║]|\r?\n|$)/y }),

  // <password>…</    <string name="password">…</    <key>password</key><string>…</
  layout(
    "assigned",
    raw`(?:["']?(?: [^<>\n]{1,80})?>|</\w{1,8}>(?:${NEXT_LINE})?<(?:string|value)>)(?:<!\[CDATA\[)?([^\s<]{8,512}?)(?=(?:\]\]>)?</)`,
  ),
  // "name": "password", "type": "text", "value": "…"
  layout("assigned", raw`(?=["'\\,\r\n])${OTHER_FIELDS}${VALUE_FIELD}`, anyAt, { before: LABEL }),
  // variable "password" { default = "…" }    "password": { "value": "…" }
  layout("near", raw`(?:(?:${ASSIGN}|" )\{|:(?=\r?\n))${OTHER_FIELDS}${VALUE_FIELD}`),
  // A YAML block, the output of `kubectl describe`, or a part of a form: the value has a line of its own.
  layout("near", raw`(?::(?: [|>][+-]?)?|"\r?\n)${NEXT_LINE}(?:-{4}${NEXT_LINE})?`, bareAt, {
    after: LINE_END,
  }),
  // Your API key is: …    Invalid API key provided: …
  layout("near", " (?:is|was|provided|given|used|received): {1,8}"),
  // The password for the admin user is: …
  layout("near", raw` (?:for|to|is) [^\n]{1,100}?:(?: |(?:\r?\n)?${NEXT_LINE})`, bareAt, { after: LINE_END }),
];
