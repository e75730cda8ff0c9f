// Where secrets stand in text, and what they look like. Two things hold for every pattern:
// - It takes literal values only. Hiding an expansion or a command would blind the judge and the auditor.
// - It costs linear time: a scan either succeeds, is bounded, or stops before the next place where it could start.

export interface SecretPattern {
  readonly type: string;
  /** What tells it: the secret's own shape, or the place where it stands, which ordinary text can stand in too. */
  readonly by: "shape" | "position";
  /** Quick to find, and part of every match, so that a long text need only be searched around it. */
  readonly cue: RegExp;
  /** The group `secret` ends the match. What comes before it is kept. */
  readonly pattern: RegExp;
}

export const SHORTEST_SECRET = 8;

const { raw } = String;

/** Endings that mark a name as a secret's, in any letter case. */
const SECRET_WORD =
  "(?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|secret|private)[_-]?key)";
/** These say so only in a variable's name: a field such as `issue_key` holds no secret. */
const VARIABLE_ENDING = "_(?:KEY|PWD|PASS)";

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
  name: /(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|secret|private|[_-])key|_pwd|_pass|[?&]sig|[?&-]signature)\\?['"]?(?: {0,8}[:=>]|,?\r?\n)/i,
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
  byPosition("field", CUES.name, `${SECRET_WORD}${QUOTE}? {0,8}(?:=>|[:=]) {0,8}${QUOTE}${VALUE}`),
  byPosition("env", CUES.name, `${VARIABLE_ENDING}${QUOTE}? {0,8}[:=] {0,8}${QUOTE}${VALUE}`, ""),
  byPosition(
    "field",
    CUES.name,
    raw`^${GUTTER}[\w.-]{0,64}(?:${SECRET_WORD}|_key)(?::| =) {1,40}(?<secret>${BARE})$`,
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
];
