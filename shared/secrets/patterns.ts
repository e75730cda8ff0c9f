// What redaction takes out of a command or a record. Two things hold for every pattern:
// - It takes literal values only. Hiding an expansion or a command would blind the judge and the auditor.
// - It costs linear time: a scan either succeeds, is bounded, or stops before the next place where it could start.
import { VARIANT } from "./names.ts";
import { PEM_KEY } from "./private-keys.ts";
import { SHAPES } from "./shapes.ts";
import { GAP } from "./syntax.ts";
import { SHORTEST_SECRET, WORDS } from "./values.ts";

export interface SecretPattern {
  readonly type: string;
  /** The group `secret` ends the match. What comes before it is kept. */
  readonly pattern: RegExp;
}

const { raw } = String;

/** Endings that mark a name as a secret's, in any letter case. */
const SECRET_WORD = `(?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|secret|private)[_-]?key)${VARIANT}`;
/** These say so only in a variable's name: a field such as `issue_key` holds no secret. */
const VARIABLE_ENDING = "_(?:KEY|PWD?|PASS)";

export const SECRET_FIELD = new RegExp(`${SECRET_WORD}$`, "i");
export const SECRET_VARIABLE = new RegExp(
  `(?:${VARIABLE_ENDING}|PASSWORD|SECRET|TOKEN|CREDENTIALS?|APIKEY)$`,
);

/** An option that takes a secret. `--no-password` and its like take nothing, so the next word is an operand. */
const OPTION = raw`--(?!no-|ask-|with-)(?:[a-z]{1,20}-){0,3}${SECRET_WORD}`;
export const SECRET_OPTION = new RegExp(`^${OPTION}$`, "i");

/** A character with no meaning to a shell. */
const PLAIN = raw`[^\s'"\x60$;&|<>(){}\\]`;
const BARE = raw`(?!~/)${PLAIN}{${SHORTEST_SECRET},}`;
const UNREDACTED = raw`(?!<redacted:|\$[({])`;
const SINGLE_QUOTED = raw`(?<=')(?![;&|])(?:${UNREDACTED}[^\s'\x60]){${SHORTEST_SECRET},512}(?=')`;
const DOUBLE_QUOTED = raw`(?<=")(?![;&|])(?:${UNREDACTED}(?!\$[a-zA-Z_])[^\s"\x60\\]){${SHORTEST_SECRET},512}(?=\\?")`;
const PHRASE = raw`(?<=['"])(?=[^'"]{${SHORTEST_SECRET}})${WORDS}(?=\\?['"])`;
const QUOTE = raw`(?:\\?['"])`;
const VALUE = `(?<secret>${SINGLE_QUOTED}|${DOUBLE_QUOTED}|${PHRASE}|${BARE})`;
const TOKEN = raw`(?<secret>(?![-.~])[\w.~+/=:%-]{${SHORTEST_SECRET},})`;

/** What a tool puts before a file's line, such as its name and number, and then the line's indentation. */
const GUTTER = raw`(?: ?\S{0,200}[:|-])?[ \t+-]{0,40}`;

const URL_USER = raw`://[^\s'"/:<>]{0,256}:`;
const URL_PASSWORD = raw`(?<secret>(?:(?!\$[a-zA-Z_{(])[^\s'"\x60;|<>/\\]){${SHORTEST_SECRET},512})(?=@)`;

function secretPattern(type: string, source: string, flags = "i"): SecretPattern {
  return { type, pattern: new RegExp(source, `g${flags}`) };
}

/** In order: by position, then by shape, the specific before the general. */
export const SECRET_PATTERNS: readonly SecretPattern[] = [
  secretPattern("private-key", PEM_KEY, ""),
  secretPattern("url", `https?${URL_USER}${URL_PASSWORD}`),
  secretPattern("database", `${URL_USER}${URL_PASSWORD}`),
  secretPattern(
    "basic",
    raw`(?<![\w>-])(?:-[a-z]{0,6}u ?|--(?:proxy-)?user[ =])${QUOTE}?[\w.@+$\{\}-]{0,128}:(?!//)${QUOTE}?${VALUE}`,
  ),
  secretPattern("basic", `authorization${QUOTE}?: ?${QUOTE}?basic ${TOKEN}`),
  secretPattern(
    "query",
    `[?&](?:token|api_?key|access_token|client_secret|(?:x-amz-)?signature|sig|password)=${TOKEN}`,
  ),
  secretPattern("option", raw`(?<![\w>-])${OPTION}(?:=| {1,8}(?![-./~]))${QUOTE}?${VALUE}`),
  secretPattern("option", raw`\b(?:mysql\w{0,8}|mariadb) (?:[^\n;&|<]{0,200}? )?-p${QUOTE}?${VALUE}`, ""),
  secretPattern(
    "option",
    raw`\b(?:sshpass|(?:docker|podman|az) login) (?:[^\n;&|<]{0,200}? )?-p ?${QUOTE}?${VALUE}`,
    "",
  ),
  secretPattern("env", `(?:${SECRET_WORD}|${VARIABLE_ENDING})=(?!=)${QUOTE}?${VALUE}`),
  secretPattern("bearer", raw`\bbearer {1,8}${TOKEN}`),
  secretPattern("header", `(?:api-?key|-token|-secret): ?${TOKEN}`),
  secretPattern("header", `authorization: ?(?:(?:token|bot|api-?key) )?${TOKEN}`),
  secretPattern("header", raw`\bcookie: ?[\w.-]{1,64}=${TOKEN}`),
  // In source code a value without quotes is an expression. In YAML and INI files it is all that is left of the line.
  secretPattern("field", `${SECRET_WORD}${QUOTE}?${GAP}(?:=>|[:=])${GAP}${QUOTE}${VALUE}`),
  secretPattern("env", `${VARIABLE_ENDING}${QUOTE}?${GAP}[:=]${GAP}${QUOTE}${VALUE}`, ""),
  secretPattern(
    "field",
    raw`^${GUTTER}[\w.-]{0,64}(?:${SECRET_WORD}|_key)(?::|${GAP}[ \t]=)[ \t]{1,40}(?<secret>${BARE})(?=${GAP}$|${GAP} [#;])`,
    "im",
  ),
  secretPattern("field", raw`${SECRET_WORD}>(?<secret>${BARE})(?=</)`),
  // A variable as Kubernetes lists it.
  secretPattern(
    "env",
    raw`(?:${VARIABLE_ENDING}|PASSWORD|SECRET|TOKEN)"?,?\r?\n${GUTTER}"?value"?: ${QUOTE}?${VALUE}`,
    "",
  ),

  ...SHAPES.map(({ type, token }) => secretPattern(type, `(?<secret>${token})`, "")),
];
