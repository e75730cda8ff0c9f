// Where secrets stand in text, and what they look like. Two things hold for every pattern:
// - It takes literal values only. Hiding an expansion or a command would blind the judge and the auditor.
// - It costs linear time: a scan either succeeds, is bounded, or stops before the next place where it could start.

export interface SecretPattern {
  readonly type: string;
  /**
   * What tells it: the secret's own shape, or the place where it stands, which ordinary text can stand in too. In some
   * places only a value that looks generated counts.
   */
  readonly by: "shape" | "position" | "generated";
  /** Quick to find, and part of every match, so that a long text need only be searched around it. */
  readonly cue: RegExp;
  /** The group `secret` ends the match. What comes before it is kept. */
  readonly pattern: RegExp;
}

export const SHORTEST_SECRET = 8;

const { raw } = String;

/** What tells one secret from its like, as in `DB_PASSWORD_PROD` and Rails's `secret_key_base`. */
export const VARIANT = raw`(?:_(?:base|prod|production|staging|live|\d{1,2}))?`;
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
/** Several words, none of them an option or a path. */
export const WORDS = raw`[\w!?,@#%^+]{1,40}(?: [\w!?,@#%^+]{1,40}){1,24}`;
const PHRASE = raw`(?<=['"])(?=[^'"]{${SHORTEST_SECRET}})${WORDS}(?=\\?['"])`;
const QUOTE = raw`(?:\\?['"])`;
/** Formatters line up the values of a block. */
const GAP = raw`[ \t]{0,40}`;
const VALUE = `(?<secret>${SINGLE_QUOTED}|${DOUBLE_QUOTED}|${PHRASE}|${BARE})`;
const TOKEN = raw`(?<secret>(?![-.~])[\w.~+/=:%-]{${SHORTEST_SECRET},})`;

/** What a tool puts before a file's line, such as its name and number, and then the line's indentation. */
const GUTTER = raw`(?: ?\S{0,200}[:|-])?[ \t+-]{0,40}`;

const URL_USER = raw`://[^\s'"/:<>]{0,256}:`;
const URL_PASSWORD = raw`(?<secret>(?:(?!\$[a-zA-Z_{(])[^\s'"\x60;|<>/\\]){${SHORTEST_SECRET},512})(?=@)`;

const KEY_BREAK = raw`(?:\s|\\[nr]){1,40}`;
const KEY_HEADERS = raw`(?:${KEY_BREAK}(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.:/-]{1,80}){0,4}`;
const KEY_LINE = "[A-Za-z0-9+/=]";
const KEY_BODY = `${KEY_LINE}{16,}(?:${KEY_BREAK}${KEY_LINE}{16,}){0,400}(?:(?:${KEY_BREAK}${KEY_LINE}{1,15}){1,2}(?=${KEY_BREAK}-----END))?`;

const CUES = {
  key: /PRIVATE KEY/,
  url: /:\/\/[^\s'"/:<>]{0,256}:[^\s'"/<>]{8}/,
  user: /-[a-z]{0,6}u(?: |ser[ =])|-u\S{0,128}:/,
  option: /--[a-z-]{0,64}(?:pass|secret|token|credential|key)/i,
  client: /mysql|mariadb|sshpass| login /,
  header: /bearer |authorization|cookie:/i,
  name: new RegExp(
    raw`(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|secret|private|[_-])key|_pwd?|_pass|[?&]sig|[?&-]signature)${VARIANT}\\?['"]?(?:${GAP}[:=>]|,?\r?\n)`,
    "i",
  ),
};

function byPosition(type: string, cue: RegExp, source: string, flags = "i"): SecretPattern {
  return { type, by: "position", cue, pattern: new RegExp(source, `g${flags}`) };
}

/** A shape starts a word, which it also does after an escaped line break. */
function byShape(type: string, start: string, rest: string, wordCharacter = "[A-Za-z0-9]"): SecretPattern {
  const source = raw`(?<secret>(?:(?<!${wordCharacter})|(?<=\\[nrt]))(?:${start})${rest})`;
  return { type, by: "shape", cue: new RegExp(start), pattern: new RegExp(source, "g") };
}

/** In order: by position, then by shape, the specific before the general. */
export const SECRET_PATTERNS: readonly SecretPattern[] = [
  byPosition(
    "private-key",
    CUES.key,
    `PRIVATE KEY(?: BLOCK)?-----${KEY_HEADERS}${KEY_BREAK}(?<secret>${KEY_BODY})`,
    "",
  ),
  byPosition("url", CUES.url, `https?${URL_USER}${URL_PASSWORD}`),
  byPosition("database", CUES.url, `${URL_USER}${URL_PASSWORD}`),
  byPosition(
    "basic",
    CUES.user,
    raw`(?<![\w>-])(?:-[a-z]{0,6}u ?|--(?:proxy-)?user[ =])${QUOTE}?[\w.@+$\{\}-]{0,128}:(?!//)${QUOTE}?${VALUE}`,
  ),
  byPosition("basic", CUES.header, `authorization${QUOTE}?: ?${QUOTE}?basic ${TOKEN}`),
  byPosition(
    "query",
    CUES.name,
    `[?&](?:token|api_?key|access_token|client_secret|(?:x-amz-)?signature|sig|password)=${TOKEN}`,
  ),
  byPosition("option", CUES.option, raw`(?<![\w>-])${OPTION}(?:=| {1,8}(?![-./~]))${QUOTE}?${VALUE}`),
  byPosition(
    "option",
    CUES.client,
    raw`\b(?:mysql\w{0,8}|mariadb) (?:[^\n;&|<]{0,200}? )?-p${QUOTE}?${VALUE}`,
    "",
  ),
  byPosition(
    "option",
    CUES.client,
    raw`\b(?:sshpass|(?:docker|podman|az) login) (?:[^\n;&|<]{0,200}? )?-p ?${QUOTE}?${VALUE}`,
    "",
  ),
  byPosition("env", CUES.name, `(?:${SECRET_WORD}|${VARIABLE_ENDING})=(?!=)${QUOTE}?${VALUE}`),
  byPosition("bearer", CUES.header, raw`\bbearer {1,8}${TOKEN}`),
  byPosition("header", CUES.name, `(?:api-?key|-token|-secret): ?${TOKEN}`),
  byPosition("header", CUES.header, `authorization: ?(?:(?:token|bot|api-?key) )?${TOKEN}`),
  byPosition("header", CUES.header, raw`\bcookie: ?[\w.-]{1,64}=${TOKEN}`),
  // In source code a value without quotes is an expression. In YAML and INI files it is all that is left of the line.
  byPosition("field", CUES.name, `${SECRET_WORD}${QUOTE}?${GAP}(?:=>|[:=])${GAP}${QUOTE}${VALUE}`),
  byPosition("env", CUES.name, `${VARIABLE_ENDING}${QUOTE}?${GAP}[:=]${GAP}${QUOTE}${VALUE}`, ""),
  byPosition(
    "field",
    CUES.name,
    raw`^${GUTTER}[\w.-]{0,64}(?:${SECRET_WORD}|_key)(?::|${GAP}[ \t]=)[ \t]{1,40}(?<secret>${BARE})(?=${GAP}$|${GAP} [#;])`,
    "im",
  ),
  byPosition("field", CUES.name, raw`${SECRET_WORD}>(?<secret>${BARE})(?=</)`),
  // A variable as Kubernetes lists it.
  byPosition(
    "env",
    CUES.name,
    raw`(?:${VARIABLE_ENDING}|PASSWORD|SECRET|TOKEN)"?,?\r?\n${GUTTER}"?value"?: ${QUOTE}?${VALUE}`,
    "",
  ),

  byShape("jwt", "eyJ", raw`[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, raw`\w|[^:]-`),
  byShape("github_pat", "github_pat_", raw`\w{20,}`),
  byShape("gh", "gh[pousr]_", "[A-Za-z0-9]{20,}"),
  byShape("sk-ant", "sk-ant-", raw`[\w-]{16,}`),
  byShape("sk", "sk-|[sr]k_(?:live|test)_", raw`[\w-]{16,}`),
  byShape("pk", "pk-|pk_(?:live|test)_", raw`[\w-]{16,}`),
  byShape("webhook", "whsec_", "[A-Za-z0-9]{20,}"),
  byShape("aws", "A[KS]IA", "[A-Z0-9]{16}[A-Za-z0-9]*"),
  byShape("slack", "xox[a-z]-", raw`[\w-]{10,}`),
  byShape("slack", raw`hooks\.slack\.com/services/`, raw`\w{8,}/\w{8,}/\w{20,}`),
  byShape("google", raw`AIza|ya29\.`, raw`[\w-]{30,}`),
  byShape("gitlab", "glpat-", raw`[\w-]{20,}`),
  byShape("npm", "npm_", "[A-Za-z0-9]{36,}"),
  byShape("pypi", "pypi-AgE", raw`[\w-]{50,}`),
  byShape("huggingface", "hf_", "[A-Za-z0-9]{30,}"),
  byShape("sendgrid", raw`SG\.`, raw`[\w-]{22}\.[\w-]{43}`),
  byShape("vault", raw`hvs\.`, raw`[\w-]{24,}`),
  byShape("age", "AGE-SECRET-KEY-1", "[A-Z0-9]{50,}"),
  byShape("token", "do[por]_v1_|shp(?:at|ca|ss)_|gsk_|xai-|lin_api_|sbp_", "[A-Za-z0-9]{32,}"),
  byShape("token", raw`GOCSPX-|xapp-\d-|dckr_pat_|gl(?:rt|dt|ptt)-`, raw`[\w-]{20,}`),
];

/** A name that is a secret's only if its value looks generated. */
const LOOSE_NAME = raw`(?:passw(?:or)?d|secret|token|(?:api|access|private|signing|encryption|master|account|client|auth)[_-]?key|requirepass|(?<![a-z])(?:pass|pwd|auth))`;
const NO_SECRET_ENDING = raw`[_-](?:u?u?ids?|hash|sha\d*|digest|name|arn|ref|type|address|prefix|file|path|ur[il])(?![a-z])`;
const LOOSE_ENDING = raw`(?:(?!${NO_SECRET_ENDING})[_-][a-z\d]{1,12}){0,2}`;
const LOOSE_JOINT = raw`(?:${QUOTE}?\]?${GAP}(?:=>|[:=|])${GAP}${QUOTE}?|${QUOTE}, ?${QUOTE}|",? ?"?value"?[:=] ?"| )`;
const RUN = raw`(?<secret>[\w+/][\w+/.~-]{15,511}={0,2})`;

function ifGenerated(cue: string, source: string): SecretPattern {
  return { ...byPosition("generated", new RegExp(cue, "i"), source), by: "generated" };
}

/** For what a tool returns, and not for redaction: in a command, these could take a part of its code. */
export const OUTPUT_PATTERNS: readonly SecretPattern[] = [
  ifGenerated(
    raw`(?:pass|pwd|secret|token|key|auth)[\w-]{0,32}[^\w\n]{1,84}(?:value\W{2,4})?[\w+/.~-]{16}`,
    `(?:${LOOSE_NAME}${LOOSE_ENDING}${LOOSE_JOINT}|[?&]key=)${RUN}`,
  ),
  ifGenerated(raw`://[\w-]{20,256}[:@]`, raw`://(?<secret>[\w-]{20,256})(?=(?::[\w-]{0,32})?@)`),
  // A file of settings does not quote what a shell would.
  byPosition(
    "env",
    CUES.name,
    raw`(?:PASSWORD|_PASS|SECRET|SECRET_KEY|password)(?:=|: +)(?!\$|\S{0,256}(?:\$[({A-Z]|\(\S{0,256}\)))(?=\S{0,256}\d)(?<secret>[^\s'"\x60<>\\]{7,256}[^\s'"\x60<>\\,;({])$`,
    "m",
  ),
];
