// omp starts each shell from a snapshot of the user's .bashrc: its functions, the variables that those use, its options
// and its aliases. bash itself prints it, so its form is fixed.
import { parse } from "unbash";
import { isPrivateVariable } from "../../shared/secrets/words.ts";
import { GLOB_OPTIONS } from "./glob-options.ts";
import { aliasKey, type Definition, optionKey, type Scope, type Variable } from "./scope.ts";

/** Each part is parsed alone, so that one function which cannot be read hides nothing else. */
const PART = /^(?=\S+ \(\) $|# Captured function environment$)/m;

/** Of the options that omp passes on, its shell heeds these, and they change what a command does. */
const OPTIONS = [...GLOB_OPTIONS, "allexport", "physical"];

export const NO_SNAPSHOT: Omit<Scope, "cwd"> = { functions: new Map(), variables: new Map() };

export function readSnapshot(text: string): Omit<Scope, "cwd"> {
  const functions = new Map<string, Definition>();
  const variables = new Map<string, Variable>();
  for (const part of text.split(PART)) {
    const { commands, errors } = parse(part);
    const name = /^(\S+) \(\) \n/.exec(part)?.[1];
    if (name !== undefined) {
      const definition = commands[0]?.command;
      functions.set(name, definition?.type === "Function" && !errors?.length ? definition : null);
      continue;
    }
    for (const { command } of commands) {
      if (command.type !== "Command") continue;
      const words = command.args.map((word) =>
        word.type === "Word"
          ? word.value
          : `${word.name}=${word.value.type === "Word" ? word.value.value : ""}`,
      );
      const [key = "", value = ""] = words.at(-1)?.split(/=(.*)/s) ?? [];
      const builtin = command.name?.value;
      if (builtin === "alias") functions.set(aliasKey(key), aliasWords(value));
      if (builtin === "export" && key !== "PATH" && !isPrivateVariable(key))
        variables.set(key, { elements: [value], exported: true });
      if (/^-[so]$/.test(words[0] ?? "") && OPTIONS.includes(key))
        variables.set(optionKey(key), { elements: ["on"] });
    }
  }
  return functions.size + variables.size > 0 ? { functions, variables } : NO_SNAPSHOT;
}

/** omp's shell splits an alias at blanks, and takes quotes, `~` and `$` in it for plain text. */
export function aliasWords(body: string): string[] {
  return body.split(/[ \t\n]+/).filter(Boolean);
}
