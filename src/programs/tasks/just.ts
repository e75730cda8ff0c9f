import { dirname } from "node:path";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { loads, startsProgram, worksHere } from "../language/tools.ts";
import { findDefinition, SHELL_SHEBANG } from "./runners.ts";

interface Recipe {
  /** As written: `target`, `mode="debug"`, `*args`. */
  readonly parameters: readonly string[];
  readonly dependencies: string;
  readonly body: string[];
}

interface Justfile {
  readonly path: string;
  readonly variables: Map<string, string>;
  readonly recipes: Map<string, Recipe[]>;
  readonly aliases: Map<string, string>;
  /** It holds something that this reader does not follow. */
  unfollowed: boolean;
}

const ASSIGNMENT = /^(?:export\s+)?([\w-]+)\s*:=\s*(.*)$/;
const HEADER = /^@?([\w-]+)((?:"[^"]*"|'[^']*'|[^:"'])*):(?!=)(.*)$/;
const PLAIN_LINE =
  /^(#|$|\[(private|group|doc|unix|linux|macos|windows|confirm|no-exit-message)\b|set (dotenv-load|export|quiet|positional-arguments|windows-\w+|shell := \["(ba|z)?sh"))/;

/** Each recipe is followed with all the words after it, so their number is bounded. */
const MOST_WORDS = 256;

/** To the shell analysis this is a variable of unknown value. */
const COMPUTED = "${COMPUTED_BY_JUST}";

function literal(expression: string | undefined): string {
  const [, single, double] = /^(?:'([^']*)'|"([^"\\]*)")\s*(?:#.*)?$/.exec(expression ?? "") ?? [];
  return single ?? double ?? COMPUTED;
}

function readJustfile(run: Invocation, path: string): Justfile {
  const text = run.readDefinition(path);
  const justfile: Justfile = {
    path,
    variables: new Map(),
    recipes: new Map(),
    aliases: new Map(),
    unfollowed: !text,
  };
  let recipe: Recipe | undefined;
  for (const line of (text ?? "").replace(/^\uFEFF|\r/g, "").split("\n")) {
    if (/^\s/.test(line)) {
      recipe?.body.push(line.trim());
      continue;
    }
    if (PLAIN_LINE.test(line)) continue;
    for (const [, command = ""] of line.matchAll(/`([^`]+)`/g))
      run.delegatesShell(command, { cwd: dirname(path) }, path);

    const [, alias, aliased = ""] = /^alias\s+([\w-]+)\s*:=\s*([\w-]+)/.exec(line) ?? [];
    const [, variable, value] = ASSIGNMENT.exec(line) ?? [];
    const [, name, parameters = "", dependencies = ""] = HEADER.exec(line) ?? [];
    recipe = undefined;
    if (alias) justfile.aliases.set(alias, aliased);
    else if (variable) justfile.variables.set(variable, literal(value));
    else if (name) {
      recipe = { parameters: parameters.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [], dependencies, body: [] };
      justfile.recipes.set(name, [...(justfile.recipes.get(name) ?? []), recipe]);
    }
    if ((!alias && !variable && !name) || /\bshell\(|^export PATH\b/.test(line)) justfile.unfollowed = true;
  }
  return justfile;
}

/** Follows a recipe, taking its arguments off the front of `words`. */
function follow(
  run: Invocation,
  justfile: Justfile,
  name: string,
  words: string[],
  followed: Set<string>,
): void {
  const recipes = justfile.recipes.get(justfile.aliases.get(name) ?? name);
  const call = [name, ...words].join(" ");
  if (!recipes) justfile.unfollowed = true;
  if (!recipes || followed.has(call)) return;
  followed.add(call);

  const given = [...words];
  for (const recipe of recipes) {
    words.splice(0, words.length, ...given);
    const values = new Map(justfile.variables);
    for (const parameter of recipe.parameters) {
      const [, variadic, key = "", fallback] = /^([*+])?\$?([\w-]*)(?:=(.*))?/.exec(parameter) ?? [];
      const taken = words.splice(0, variadic ? words.length : 1);
      values.set(key, taken.length > 0 || (variadic && !fallback) ? taken.join(" ") : literal(fallback));
    }
    for (const [dependency] of recipe.dependencies.replace(/#.*/, "").matchAll(/\([^)]*\)|[\w:-]+/g)) {
      const [first = "", ...args] = dependency.match(/"[^"]*"|'[^']*'|[^\s()]+/g) ?? [];
      follow(run, justfile, first, args.map(literal), followed);
    }
    runBody(run, justfile, recipe.body, values, given);
  }
}

function runBody(
  run: Invocation,
  justfile: Justfile,
  body: string[],
  values: Map<string, string>,
  args: string[],
): void {
  const text = body.join("\n").replace(/\{\{(.*?)\}\}/g, (_, expression: string) => {
    return values.get(expression.trim()) ?? `${COMPUTED}${expression.match(/`[^`]*`/g)?.join("") ?? ""}`;
  });
  const launch = { cwd: dirname(justfile.path), args };
  if (SHELL_SHEBANG.test(text)) run.delegatesShell(text, launch, justfile.path);
  else if (text.startsWith("#!")) run.runsCode(text);
  else
    for (const line of text.split(/(?<!\\)\n/))
      run.delegatesShell(line.replace(/^[@-]+/, ""), launch, justfile.path);
}

export const JUST: ProgramTable = {
  just: {
    openEnded: true,
    optionsFirst: true,
    options: {
      "-f --justfile": loads,
      "-s --show --color": "value",
      "--shell --shell-arg --chooser --set -d --working-directory -c --command": startsProgram,
    },
    flags: {
      "-g --global-justfile --choose -e --edit": startsProgram,
      "--evaluate": (run) => run.reaches("may print secrets"),
    },
    does: (run) => {
      if (run.has("-l --list --summary -s --show --dump --fmt -V --version -h --help")) return;
      worksHere(run);
      if (run.operands.length > MOST_WORDS) {
        run.raise("too-complex");
        return;
      }
      const path =
        run.value("-f --justfile") ?? findDefinition(run, "justfile Justfile .justfile") ?? "justfile";
      const justfile = readJustfile(run, run.resolve(path));
      const words = [...run.operands];
      while (/^[\w-]+=/.test(words[0] ?? "")) {
        const [name = "", ...value] = words.shift()?.split("=") ?? [];
        justfile.variables.set(name, value.join("="));
      }
      if (words.length === 0) words.push(justfile.recipes.keys().next().value ?? "");
      const followed = new Set<string>();
      for (let name = words.shift(); name !== undefined; name = words.shift())
        follow(run, justfile, name, words, followed);
      if (justfile.unfollowed) run.unfamiliar(justfile.path);
    },
  },
};
