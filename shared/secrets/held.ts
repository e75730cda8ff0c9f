// The secrets in a secret file or in the environment, where a value needs less to count as one than it does elsewhere.
import { type EnvVariable, everyEnvVariable } from "./env-file.ts";
import { type Finding, findSecrets, findSecretsInSteps } from "./find.ts";
import { kindOfName } from "./names.ts";
import { isOrdinary, isOrdinarySetting } from "./ordinary.ts";
import { SECRET_FIELD, SECRET_VARIABLE } from "./patterns.ts";
import { isDoubtful, looksGenerated } from "./values.ts";
import { isPrivateVariable } from "./words.ts";

export type Held = Omit<Finding, "at">;

/** A line of an env, INI, YAML or JSON file. */
const SETTING = /^[ \t]*(?:export +)?"?([\w./:-]{1,200}?)"? *(?:=|: ) *(?:"(.*)"|'(.*)'|(\S+))/gm;
/** In .netrc, at the end of a line of .pgpass, or as all that a file holds. */
const UNNAMED = [/\bpassword[ \t]+([^\s=:]\S*)/g, /^(?:[^:\s]+:){4}(\S+)$/gm, /^\s*(\S+)\s*$/g];
const PUBLIC = /PUBLIC|PUBLISHABLE/i;
const NO_SECRET = /PUBLIC|PUBLISHABLE|(ID|SHA\d*|HASH|COMMIT|VERSION|TAG|NAME|BUCKET|HOST|PROJECT|ADDRESS)$/i;

/** Each step is short, so that the caller can pause. */
export function* secretsOfFileInSteps(text: string): Generator<Held[]> {
  yield* findSecretsInSteps(text);
  for (const [, name = "", ...forms] of text.matchAll(SETTING)) {
    if (PUBLIC.test(name)) continue;
    yield* findSecretsInSteps(forms.join(""));
    yield secretsByName(name, forms.join(""));
  }
  for (const pattern of UNNAMED) {
    for (const [, value = ""] of text.matchAll(pattern))
      yield /^[\w.-]+=[^=]/.test(value) ? [] : asSecret(value);
  }
  for (const variable of everyEnvVariable(text)) yield secretsInEnvFile(variable);
}

/** An env file is there for secrets, so a generated value is one under any name but an id's. */
function secretsInEnvFile({ name, value }: EnvVariable): Held[] {
  const isPassword = kindOfName(name) === "password" && !/PUBLIC|\n/.test(name + value);
  const tokens = NO_SECRET.test(name) ? [] : tokensIn(value).filter(looksGenerated);
  return (isPassword ? [value] : tokens)
    .filter((secret) => !isOrdinarySetting(secret))
    .map((secret) => ({ value: secret, isDoubtful: true }));
}

/** The value itself, or the parts of an address that follow its host. */
function tokensIn(value: string): string[] {
  if (/^[\w+/=:-]+$/.test(value) && !value.includes("://")) return [value];
  return /^\w+:\/\/[^/]+(\/\S*)$/.exec(value)?.[1]?.split(/[^\w-]/) ?? [];
}

export function secretsOfVariable(name: string, value: string): Held[] {
  return PUBLIC.test(name) ? [] : [...findSecrets(value), ...secretsByName(name, value)];
}

function secretsByName(name: string, value: string): Held[] {
  // Of an address, such as a webhook's, only the generated parts are secret.
  const parts = isPrivateVariable(name) ? value.split(value.includes("://") ? /[^\w-]/ : /[\s;,]/) : [];
  const isNamedSecret = SECRET_VARIABLE.test(name.toUpperCase()) || SECRET_FIELD.test(name);
  const whole = isNamedSecret && !value.includes("\n") ? asSecret(value) : [];
  const generated = whole.length > 0 ? [] : parts.filter(looksGenerated).flatMap(asSecret);
  return [...whole, ...generated];
}

function asSecret(value: string): Held[] {
  return isOrdinary(value) ? [] : [{ value, isDoubtful: isDoubtful(value) }];
}
