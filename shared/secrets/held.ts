// The secrets in a secret file or in the environment, where a value needs less to count as one than it does elsewhere.
import { readEnvFile } from "./env-file.ts";
import { type Finding, findSecrets } from "./find.ts";
import { SECRET_FIELD, SECRET_VARIABLE } from "./patterns.ts";
import { isDoubtful, isOrdinary, isOrdinarySetting, looksGenerated } from "./values.ts";
import { isPrivateVariable } from "./words.ts";

export type Held = Omit<Finding, "at">;

/** A line of an env, INI, YAML or JSON file. */
const SETTING = /^[ \t]*(?:export +)?"?([\w./:-]{1,200}?)"? *(?:=|: ) *(?:"(.*)"|'(.*)'|(\S+))/gm;
/** In .netrc, at the end of a line of .pgpass, or as all that a file holds. */
const UNNAMED = [/\bpassword[ \t]+([^\s=:]\S*)/g, /^(?:[^:\s]+:){4}(\S+)$/gm, /^\s*(\S+)\s*$/g];
const NO_SECRET = /PUBLIC|PUBLISHABLE|(ID|SHA\d*|HASH|COMMIT|VERSION|TAG|NAME|BUCKET|HOST|PROJECT|ADDRESS)$/i;

export function secretsOfFile(text: string): Held[] {
  const named = [...text.matchAll(SETTING)].flatMap(([, name = "", ...values]) =>
    secretsOfVariable(name, values.join("")),
  );
  const unnamed = UNNAMED.flatMap((pattern) => Array.from(text.matchAll(pattern), ([, value = ""]) => value));
  const bare = unnamed.filter((value) => !/^[\w.-]+=[^=]/.test(value)).flatMap(asSecret);
  return [...findSecrets(text), ...named, ...bare, ...secretsOfEnvFile(text)];
}

/** An env file is there for secrets, so a generated value is one under any name but an id's. */
function secretsOfEnvFile(text: string): Held[] {
  return readEnvFile(text).variables.flatMap(({ name, value }) => {
    const isToken = /^[\w+/=-]+$/.test(value) && looksGenerated(value);
    const isSecret = /PASSWORD$|_PASS$/.test(name) || (isToken && !NO_SECRET.test(name));
    return isSecret && !isOrdinarySetting(value) ? { value, isDoubtful: true } : [];
  });
}

export function secretsOfVariable(name: string, value: string): Held[] {
  if (/PUBLIC|PUBLISHABLE/i.test(name)) return [];
  // Of an address, such as a webhook's, only the generated parts are secret.
  const parts = isPrivateVariable(name) ? value.split(value.includes("://") ? /[^\w-]/ : /[\s;,]/) : [];
  const isNamedSecret = SECRET_VARIABLE.test(name.toUpperCase()) || SECRET_FIELD.test(name);
  const whole = isNamedSecret && !value.includes("\n") ? asSecret(value) : [];
  const generated = whole.length > 0 ? [] : parts.filter(looksGenerated).flatMap(asSecret);
  return [...findSecrets(value), ...whole, ...generated];
}

function asSecret(value: string): Held[] {
  return isOrdinary(value) ? [] : [{ value, isDoubtful: isDoubtful(value) }];
}
