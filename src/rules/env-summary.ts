// What an agent may know of an env file that it may not read.
import { readEnvFile } from "../../shared/secrets/env-file.ts";
import { isEnvFile } from "../../shared/secrets/paths.ts";
import { looksGenerated } from "../../shared/secrets/values.ts";
import type { Action, Target } from "../action/action.ts";
import { inProject } from "../workspace/layout.ts";
import { readText } from "../workspace/text-file.ts";

const MAX_NAMES = 80;

/** The first of the project's env files that the call names and would show. */
export function envFileShown({ targets, layout }: Action): Target | undefined {
  return targets.find(
    ({ access, real, secrecy, effect }) =>
      access === "read" && !secrecy && !effect.fromHistory && isEnvFile(real) && inProject(real, layout),
  );
}

/** Its variables' names, and which of them are empty. */
export function summariseEnvFile(path: string): string | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const { variables, isWhole } = readEnvFile(text);
  // Of two lines for one variable, the later counts.
  const values = new Map(
    variables.filter(({ name }) => !looksGenerated(name)).map(({ name, value }) => [name, value]),
  );
  const listed = values.keys().take(MAX_NAMES).toArray();
  const list = (isEmpty: boolean): string =>
    listed.filter((name) => (values.get(name) === "") === isEmpty).join(", ") || "none";
  const rest = isWhole && listed.length === values.size ? "" : " It has more lines than are listed here.";
  return `Variables with a value in ${path}: ${list(false)}. Empty: ${list(true)}.${rest}`;
}
