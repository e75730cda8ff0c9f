// Where secrets stand in text, and what they look like. Two things hold for every pattern:
// - It takes literal values only. Hiding an expansion or a command would blind the judge and the auditor.
// - It costs linear time: a scan either succeeds, is bounded, or stops before the next place where it could start.

interface SecretPattern {
  readonly type: string;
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
/** Several words in quotes, none of them an option or a path. */
const PHRASE = raw`(?<=['"])(?=[^'"]{${SHORTEST_SECRET}})[\w!?,@#%^+]{1,40}(?: [\w!?,@#%^+]{1,40}){1,24}(?=\\?['"])`;
const QUOTE = raw`(?:\\?['"])`;
const VALUE = `(?<secret>${SINGLE_QUOTED}|${DOUBLE_QUOTED}|${PHRASE}|${BARE})`;
const TOKEN = raw`(?<secret>(?![-.~])[\w.~+/=:%-]{${SHORTEST_SECRET},})`;

const URL_USER = raw`://[^\s'"/:<>]{0,256}:`;
const URL_PASSWORD = raw`(?<secret>(?:(?!\$[a-zA-Z_{(])[^\s'"\x60;|<>/\\]){${SHORTEST_SECRET},512})(?=@)`;

const KEY_BREAK = raw`(?:\s|\\[nr]){1,40}`;
const KEY_HEADERS = raw`(?:${KEY_BREAK}(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.:/-]{1,80}){0,4}`;
const KEY_LINE = "[A-Za-z0-9+/=]";
const KEY_BODY = `${KEY_LINE}{16,}(?:${KEY_BREAK}${KEY_LINE}{16,}){0,400}(?:(?:${KEY_BREAK}${KEY_LINE}{1,15}){1,2}(?=${KEY_BREAK}-----END))?`;

function byPosition(type: string, source: string, flags = "i"): SecretPattern {
  return { type, pattern: new RegExp(source, `g${flags}`) };
}

/** A shape starts a word, which it also does after an escaped line break. */
function byShape(type: string, source: string, wordCharacter = "[A-Za-z0-9]"): SecretPattern {
  return { type, pattern: new RegExp(raw`(?<secret>(?:(?<!${wordCharacter})|(?<=\\[nrt]))${source})`, "g") };
}

/** In order: by position, then by shape, the specific before the general. */
export const SECRET_PATTERNS: readonly SecretPattern[] = [
  byPosition(
    "private-key",
    `PRIVATE KEY(?: BLOCK)?-----${KEY_HEADERS}${KEY_BREAK}(?<secret>${KEY_BODY})`,
    "",
  ),
  byPosition("url", `https?${URL_USER}${URL_PASSWORD}`),
  byPosition("database", `${URL_USER}${URL_PASSWORD}`),
  byPosition(
    "basic",
    raw`(?<![\w>-])(?:-[a-z]{0,6}u ?|--(?:proxy-)?user[ =])${QUOTE}?[\w.@+$\{\}-]{0,128}:(?!//)${QUOTE}?${VALUE}`,
  ),
  byPosition("basic", `authorization${QUOTE}?: ?${QUOTE}?basic ${TOKEN}`),
  byPosition(
    "query",
    `[?&](?:token|api_?key|access_token|client_secret|(?:x-amz-)?signature|sig|password)=${TOKEN}`,
  ),
  byPosition("option", raw`(?<![\w>-])${OPTION}(?:=| {1,8}(?![-./~]))${QUOTE}?${VALUE}`),
  byPosition("option", raw`\b(?:mysql\w{0,8}|mariadb) (?:[^\n;&|<]{0,200}? )?-p${QUOTE}?${VALUE}`, ""),
  byPosition(
    "option",
    raw`\b(?:sshpass|(?:docker|podman|az) login) (?:[^\n;&|<]{0,200}? )?-p ?${QUOTE}?${VALUE}`,
    "",
  ),
  byPosition("env", `(?:${SECRET_WORD}|${VARIABLE_ENDING})=(?!=)${QUOTE}?${VALUE}`),
  byPosition("bearer", raw`\bbearer {1,8}${TOKEN}`),
  byPosition("header", `(?:api-?key|-token|-secret): ?${TOKEN}`),
  byPosition("header", `authorization: ?(?:(?:token|bot|api-?key) )?${TOKEN}`),
  byPosition("header", raw`\bcookie: ?[\w.-]{1,64}=${TOKEN}`),
  // In source code a value without quotes is an expression. In YAML and INI files it is all that is left of the line.
  byPosition("field", `${SECRET_WORD}${QUOTE}? {0,8}[:=] {0,8}${QUOTE}${VALUE}`),
  byPosition("env", `${VARIABLE_ENDING}${QUOTE}? {0,8}[:=] {0,8}${QUOTE}${VALUE}`, ""),
  byPosition(
    "field",
    raw`^[ \t-]{0,40}[\w.-]{0,64}(?:${SECRET_WORD}|_key)(?::| =) (?<secret>${BARE})$`,
    "im",
  ),

  byShape("jwt", raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, raw`\w|[^:]-`),
  byShape("github_pat", raw`github_pat_\w{20,}`),
  byShape("gh", "gh[pousr]_[A-Za-z0-9]{20,}"),
  byShape("sk-ant", raw`sk-ant-[\w-]{16,}`),
  byShape("sk", raw`(?:sk-|[sr]k_(?:live|test)_)[\w-]{16,}`),
  byShape("pk", raw`(?:pk-|pk_(?:live|test)_)[\w-]{16,}`),
  byShape("aws", "A[KS]IA[A-Z0-9]{16}[A-Za-z0-9]*"),
  byShape("slack", raw`xox[a-z]-[\w-]{10,}`),
  byShape("google", raw`AIza[\w-]{30,}`),
  byShape("gitlab", raw`glpat-[\w-]{20,}`),
  byShape("npm", "npm_[A-Za-z0-9]{36,}"),
  byShape("huggingface", "hf_[A-Za-z0-9]{30,}"),
];
