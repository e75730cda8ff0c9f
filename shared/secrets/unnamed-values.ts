// Finds the secrets that have no name beside them, by the syntax of an address, a command or a statement.
import { type Bar, clears } from "./evidence.ts";
import { anyAt, asText } from "./literals.ts";
import { endingSpan, matchAt, type Search, textBefore } from "./span.ts";

interface Place {
  /** The source of a pattern that is quick to search for. */
  readonly cue: string;
  /** From the cue up to the value, with a bounded reach. If it has a group, that is the value. */
  readonly lead: RegExp;
  readonly bar: Bar;
}

const { raw } = String;

const STRING = raw`["'][^"'\n]{1,80}["']`;
/** Between the words of a command, which a JSON list may hold. */
const SPACE = `(?: {1,8}|", ?")`;

const COOKIE = "[cC]ookie: ?|COOKIE: ?";
const LOGIN_COOKIE = "[sS]ess|SESS|sid|SID|[aA]uth|AUTH|jwt|remember";

function place(bar: Bar, cue: string, rest = ""): Place {
  return { cue, lead: new RegExp(`(?:${cue})${rest}`, "y"), bar };
}

/** A client that takes its password with a short option. */
function client(programs: string, option: string): Place {
  return place("not-words", programs, raw`[^\n;&|<]{0,200}?${SPACE}${option}`);
}

const PLACES: readonly Place[] = [
  // Addresses. A password can hold an `@`, or else a `/` where it cannot be a port and a path.
  place("anything", "://", raw`[^\s'"/:<>]{0,256}:([^\s'"\x60<>/\\]{8,512})(?=@(?!sha256:))`),
  place(
    "password-like",
    "://",
    raw`[\w.%-]{0,64}:(?!\d{1,5}[/?])([^\s'"\x60<>\\@]{8,128})(?=@[\w.-]+(?:[:/\s]|$))`,
  ),
  place("generated", "://", raw`([\w-]{20,256})(?=(?::[\w-]{0,32})?@)`),
  place("not-words", "[?&](?:sig|SIG|[sS]ignature|SIGNATURE)=|-[sS]ignature="),
  place("generated", "[?&](?:key|KEY)="),
  place("long-key", "[?&](?:code|appid)="),
  place("generated", raw`alchemy\.com/v2/|infura\.io/v3/`, raw`([\w-]{20,64})`),
  place("not-words", "jdbc:oracle:|sqlplus ", raw`[\w :-]{0,40}/([^\s'"@]{8,128})`),

  // HTTP
  place("not-words", "[bB]earer |BEARER ", " {0,8}"),
  place("generated", COOKIE, raw`[\w.-]{1,64}=`),
  place("not-words", COOKIE, raw`(?:[^\n]{0,400}?; )?[\w.-]{0,32}(?:${LOGIN_COOKIE})[\w.-]{0,32}=`),
  place(
    "not-words",
    raw` -[fikLOsSv]{0,6}u| --(?:proxy-)?user[ =]`,
    raw` ?["']?(?!\d{1,10}:)[\w.@+$\{\}-]{0,128}:(?!//)`,
  ),

  // Commands
  client("mysql|mariadb", "-p(?! )"),
  client(
    "sshpass|mongo(?:sh|dump|restore|export|import)?\\b|(?:docker|podman|az|oc|registry) login",
    `-p${SPACE}?`,
  ),
  client("redis-cli|valkey-cli", `-a${SPACE}`),
  client("sqlcmd|mosquitto_[ps]ub|ipmitool", `-P${SPACE}?`),
  client("ldap(?:search|add|modify|delete|whoami|passwd)", `-w${SPACE}?`),
  place("not-words", " pass:|ConvertTo-SecureString (?:-String )?|::add-mask::|-Dsonar\\.login="),
  place("not-words", "echo ", raw`(?:-n )?(?=\S{8,256} ?\|[^\n|]{1,200}--password-stdin)`),

  // .NET's "Jwt": { "Key": "…" }
  place("password-like", "[jJ]wt|JWT", raw`\w{0,16}"?:\s[^}]{0,200}?\b[kK]ey"?: ?`),

  // SQL and code
  place("not-words", "IDENTIFIED |identified ", raw`(?:(?:WITH|with) \w{1,40} )?(?:BY|by) (?=["'])`),
  place("password-like", raw`auth=\(|Auth\(|[.]login\(|Credential\(`, `${STRING}, ?(?=["'])`),
];
const ANY_CUE = new RegExp([...new Set(PLACES.map(({ cue }) => cue))].join("|"), "g");
/** Go's `user:password@tcp(host)`, which is known by what follows the password. */
const GO_ADDRESS = /@(?:tcp|unix)\(/g;
const GO_PASSWORD = /(?:^|[\s"'`=/])[\w.-]{1,64}:([^\s"'`]{8,128})$/;

export function* unnamedValues(text: string): Search {
  for (const { index } of text.matchAll(ANY_CUE)) {
    yield PLACES.flatMap(({ lead, bar }) => {
      const match = matchAt(lead, text, index);
      if (!match) return [];
      const literal = match[1] ? asText(endingSpan(match)) : anyAt(text, index + match[0].length);
      return literal && clears(literal, bar) ? literal : [];
    });
  }
  for (const { index } of text.matchAll(GO_ADDRESS)) {
    const value = GO_PASSWORD.exec(textBefore(text, index, 200))?.[1] ?? "";
    const literal = asText({ at: index - value.length, value });
    yield literal && clears(literal, "anything") ? [literal] : [];
  }
}
