// What build, test, lint and format tools have in common.
import { parse } from "node:path";
import { isLiteral, LISTED } from "../../effects/markers.ts";
import { alarmingWord } from "./alarming-words.ts";
import { notUnderstood, reaching } from "./entries.ts";
import type { Invocation, Program, Role } from "./program.ts";

/** A URL or a repository, where a local directory could stand. */
export const REMOTE_SOURCE = /:\/\/|^git@|^(github|gitlab|bitbucket)\.\w+\//;

/** Builds and tests run the code of the current directory and write to it, so it must be the project's. */
export function worksHere(run: Invocation): void {
  run.notes("runs-project-code");
  if (!run.inProject(".")) run.unknown("works in a directory outside the project");
}

/** A role for a file that is run as code: a test, a plugin, a configuration. Only the project's own is trusted. */
export function loads(run: Invocation, operand: string): void {
  // `@FILE` holds more arguments.
  const path = operand.replace(/^@(?=[/.])/, "");
  if (/(^|=)[a-z+]+:\/\/|^(data|npm|jsr):/.test(path)) run.reaches("loads code from a URL");
  else if (isLiteral(path) && !run.inProject(path)) run.unknown("loads code from outside the project");
  run.touches("mention", path, { isLoaded: true });
}

/** A role for the program that a compiler makes of its operands. Making it counts as running it, which may follow. */
export function builds(run: Invocation, path: string): void {
  const isSource = (operand: string): boolean =>
    (operand.startsWith(".") || run.workspace.kindOf(run.resolve(operand)) !== undefined) &&
    run.inProject(operand) &&
    !alarmingWord([parse(operand).name]);
  run.notes("executes-code");
  run.touches("write", path, { isBuilt: run.inProject(".") && run.operands.every(isSource) });
}

/** `cargo run` and its kin. New code in the program is reviewed, and the rest is as an unfamiliar task's. */
export function runsOwnProgram(run: Invocation): void {
  worksHere(run);
  run.unfamiliar();
}

/** A role for the compiler or interpreter to use. One that the system has installed is what its name says. */
export function usesToolchain(run: Invocation, path: string): void {
  if (!/^(\/usr(\/local)?|\/opt\/homebrew)\/bin\/(python|pypy|clang|gcc|g\+\+|cc|c\+\+)[\d.+-]*$/.test(path))
    loads(run, path);
}

/** A role for a setting, as in `-DNAME=VALUE`, which may name a file to write or another machine. */
export function sets(run: Invocation, setting: string): void {
  if (/(:\/\/|host=)(?!localhost\b(?!\.)|127\.0\.0\.1)/i.test(setting)) run.raise("other-host");
  for (const [path] of setting.matchAll(/(?<![^=\s,;])[./][^\s,;]*/g)) run.touches("mention", path);
}

/** A role for an output directory that is emptied first. */
export function replaces(run: Invocation, path: string): void {
  if (run.workspace.kindOf(run.resolve(path))) run.touches("delete", path, { recursive: true });
  run.touches("write", path, { directory: true });
}

/** A role for an output that is emptied first if one of these options is given. */
export function emptiedWith(options: string): Role {
  return (run, path) => (run.has(options) ? replaces(run, path) : run.touches("write", path));
}

export function writesOperands(run: Invocation): void {
  for (const path of run.operands) run.touches("write", asTree(path), { keeps: true, tidies: true });
}

/** Given the files that git lists, as by `$(git diff --name-only)`, a checker does no more than when given their directory. */
function asTree(path: string): string {
  return path.endsWith(`/${LISTED}`) ? path.slice(0, -LISTED.length) : path;
}

/** With no arguments, a runtime takes its program from its input. */
export function runsInput(run: Invocation): void {
  if (run.stdin !== undefined) run.runsCode(run.stdin);
}

export const startsProgram = notUnderstood("starts a program that an option names");
export const runsProjectCode = notUnderstood("runs a program that the gate cannot vouch for");
export const installs = reaching("installs or fetches code");
export const usesRegistry = reaching("is pointed at another registry");
export const listens = reaching("listens on the network");

export const INSTALLS: Program = { operands: "value", does: installs };
export const PUBLISHES: Program = { does: reaching("publishes or changes something in a registry") };
export const SHOWS_SETTINGS: Program = { does: reaching("changes or prints settings that may hold tokens") };
export const RUNS_OWN: Program = { does: runsOwnProgram };
export const RUNS_CODE: Program = { operands: "mention", does: runsProjectCode };

/** Options that mean the same in nearly every tool that has them. */
const USUAL_OPTIONS: Program["options"] = {
  "--config --config-file --configuration --rcfile --plugin --require": loads,
  "--out --output --outfile --out-file --output-file --outFile --outputFile": "write",
  "--outdir --out-dir --outDir --output-dir --cache-dir --cache-location": "write",
  "--exclude --ignore --ignore-pattern --grep --filter": "text",
};

/** Where a tool takes files, these may stand as commands that serve, or that change the tool or the user's settings. */
const OTHER_COMMAND = /^(serve|server|start|daemon|lsp|link|plugin|self-?update|(install|applyTo)\w*)$/;

/** An entry that builds, checks or changes the current directory, besides what else it does. */
export function inProjectOnly(entry: Program = {}): Program {
  return {
    openEnded: true,
    ...entry,
    does(run) {
      worksHere(run);
      const first = entry.operands ? (run.operands[0] ?? "") : "";
      if (OTHER_COMMAND.test(first) && !run.workspace.kindOf(run.resolve(first)))
        run.reaches(`is given the command ${first}`);
      entry.does?.(run);
    },
  };
}

/** A tool that examines or rewrites the files that it is given, and does not run them. */
export function checker(entry: Program = {}): Program {
  return {
    ...inProjectOnly({ operands: (run, path) => run.touches("mention", asTree(path)), ...entry }),
    options: { ...USUAL_OPTIONS, ...entry.options },
    flags: { "--write --fix --in-place": writesOperands, ...entry.flags },
  };
}

/** A tool that builds or runs the files that it is given. */
export function runner(entry: Program = {}): Program {
  return { ...inProjectOnly({ operands: loads, ...entry }), options: { ...USUAL_OPTIONS, ...entry.options } };
}

/** A tool whose listed subcommands work on the project. Any other is left to the triage model. */
export function withTasks(tasks: string, entry: Program = {}): Program {
  return runner({
    ...entry,
    subcommands: { [tasks]: { operands: loads, does: worksHere }, ...entry.subcommands },
  });
}

/** `uv run pytest`: the operands are a command, run with the project's dependencies at hand. */
export function runsCommand(entry: Program = {}): Program {
  return {
    optionsFirst: true,
    openEnded: true,
    ...entry,
    does: (run) => {
      entry.does?.(run);
      if (run.operands.length > 0) run.delegates(run.operands);
    },
  };
}

/** `pipx run black`: the operands are a command, which is fetched first. */
export function fetchesCommand(entry: Program = {}): Program {
  return runsCommand({
    ...entry,
    does: (run) =>
      /^https?:\S*\.py$/.test(run.operands[0] ?? "") ? run.raise("runs-download") : installs(run),
  });
}
