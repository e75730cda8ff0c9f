// Whether a file with a secret's name holds none. Every line must be understood, so that in doubt it stays a secret.
import { readEnvFile } from "./env-file.ts";
import { findSecrets } from "./find.ts";
import { secretsOfVariable } from "./held.ts";
import { isOrdinary, isStandIn } from "./ordinary.ts";
import { isEnvFile } from "./paths.ts";
import { looksGenerated, SHORTEST_SECRET } from "./values.ts";

type Check = (text: string) => boolean;

const FORMATS: readonly (readonly [name: RegExp, holdsNone: Check])[] = [
  [/\/\.npmrc$/i, eachLine(/^(?<name>[^\s=]+) *(?:= *(?<value>.*))?$/)],
  [/\/\.envrc$/i, eachLine(envrcLine())],
  [/\/config\.ya?ml$/i, eachLine(/^(?:- +)?(?:(?<name>[\w./"'-]+):(?: +|$))?(?<value>.*)(?<![|>][+-]?)$/)],
  [/\.pem$/i, holdsOnlyPublicBlocks],
  [/\.pub$/i, (text) => linesOf(text).every((line) => PUBLIC_KEY.test(line))],
];

/** Settings are short, and they are read on omp's main thread. */
const LONGEST_SETTINGS = 32 * 1024;
const LONGEST_LINE = 500;
const PUBLIC_KEY = /^(ssh|ecdsa|sk)-[\w@.-]+ AAAA[A-Za-z0-9+/]+={0,2}( .{0,100})?$/;
const PUBLIC_BLOCK =
  /-----BEGIN ((?:TRUSTED )?CERTIFICATE|(?:NEW )?CERTIFICATE REQUEST|(?:RSA )?PUBLIC KEY|X509 CRL|(?:DH|EC) PARAMETERS)-----[A-Za-z0-9+/=\s]+-----END \1-----/g;
/** The last word of a name under which even a short value is a secret. */
const SECRET_NAME =
  /(pass(w(or)?d|phrase)?|pwd?|secret|token|key|auth|credentials?|otp|salt|(^|_)pin)["']?$/i;
const NO_VALUE = /^(|true|false|null|none|todo|x{3,}|\$\w+|\$\{\w+\??\})$/i;
const URL_PASSWORD = /:\/\/[^\s/:]*:([^\s/]*)@/g;

/** Whether its content can show that a file of this name holds no secret. */
export function mayHoldNone(path: string): boolean {
  return isEnvFile(path) || FORMATS.some(([name]) => name.test(path));
}

/** False for an env file, which is private even so unless it is committed. */
export function holdsNoSecret(path: string, text: string): boolean {
  const holdsNone = isEnvFile(path) ? undefined : FORMATS.find(([name]) => name.test(path))?.[1];
  return holdsNone?.(text) === true && findSecrets(text).length === 0;
}

export function setsNoSecret(envFile: string): boolean {
  if (envFile.length > LONGEST_SETTINGS) return false;
  const { variables, isWhole } = readEnvFile(envFile);
  return (
    isWhole && variables.every(({ name, value }) => isPlainSetting(name, value)) && hidesNothing(envFile)
  );
}

/** direnv's words for choosing tools, and plain assignments. `source` and `dotenv` are not among them. */
function envrcLine(): RegExp {
  const word = String.raw`(?:(?!--\w*(?:pass|token|secret))[\w./#:@=+~$\{\}"'*-]+)`;
  const directive = `(?:use(?:_\\w+)?|layout(?:_\\w+)?|watch_(?:file|dir)|(?:MAN)?PATH_add|path_add|strict_env|unset|has|nix_direnv_\\w+)(?: +${word})*`;
  const assignment = String.raw`(?:export +)?(?<name>\w+)=(?<value>"[^"\x60]*"|'[^']*'|[^\s;&|\x60"']*)`;
  return new RegExp(
    `^(?:${directive}|(?:el)?if (?:! )?${directive} ?; then|else|fi|${assignment})(?: +#.*)?$`,
  );
}

function eachLine(form: RegExp): Check {
  const isPlain = (line: string): boolean => {
    const match = form.exec(line);
    const { name = "", value = "" } = match?.groups ?? {};
    return match !== null && isPlainSetting(name, value.replace(/^(["'])(.*)\1$/, "$2"));
  };
  return (text) =>
    text.length <= LONGEST_SETTINGS &&
    linesOf(text).every((line) => line.length <= LONGEST_LINE && isPlain(line)) &&
    hidesNothing(text);
}

/** Without blank lines and comments. */
function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => /^[^#;]/.test(line));
}

function isPlainSetting(name: string, value: string): boolean {
  if (value.length > LONGEST_LINE) return false;
  if (/\$\(/.test(value) && !/^\$\(pwd\)[\w./-]*$/.test(value)) return false;
  if (/PUBLIC|PUBLISHABLE/i.test(name)) return true;
  const guarded = SECRET_NAME.test(name)
    ? [value]
    : [...value.matchAll(URL_PASSWORD)].map(([, each = ""]) => each);
  return guarded.every(isNoSecret) && secretsOfVariable(name, value).length === 0;
}

function isNoSecret(value: string): boolean {
  if (NO_VALUE.test(value) || isStandIn(value)) return true;
  // `postgres` or a file's path is none, but a weak password is still one.
  return (
    value.length >= SHORTEST_SECRET && isOrdinary(value) && !/^[\w!-]*(pass|secret|\d)[\w!-]*$/i.test(value)
  );
}

/** A secret can also be commented out, or stand under a name that says nothing. */
function hidesNothing(text: string): boolean {
  const settings = [...text.matchAll(/[#;][ \t]*(?:export )?([\w/.:-]{1,200})=["']?([^\s"']*)/g)];
  return (
    settings.every(([, name = "", value = ""]) => isPlainSetting(name, value)) &&
    findSecrets(text).length === 0 &&
    !looksGenerated(text.replace(/^.{0,40}(PUBLIC|PUBLISHABLE)\w*=.*/gm, ""))
  );
}

/** A bundle of certificates has a line or two about each between them. */
function holdsOnlyPublicBlocks(text: string): boolean {
  const rest = text.replace(PUBLIC_BLOCK, "");
  return (
    rest !== text &&
    !/-----|PRIVATE|pass(w|phrase)|[A-Za-z0-9+/]{40}/i.test(linesOf(rest).join("\n")) &&
    !/PRIVATE KEY/.test(rest)
  );
}
