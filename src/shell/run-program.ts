// From an argument list to its effects: finds the program, and applies what the tables say about it.
import { basename, dirname, normalize } from "node:path";
import { FETCHED, isLiteral, isUnbounded, LISTED } from "../effects/markers.ts";
import { type Recorder, resolvePath } from "../effects/recorder.ts";
import { findProgram } from "../programs/index.ts";
import { type Arguments, readArguments } from "../programs/language/arguments.ts";
import type { Program, Role } from "../programs/language/program.ts";
import { PROJECT_TOOL } from "../programs/spelling/synonyms.ts";
import { isGlob } from "../workspace/glob.ts";
import { inProject, type Layout } from "../workspace/layout.ts";
import { oncePerLook } from "../workspace/one-look.ts";
import { realPath } from "../workspace/real-path.ts";
import { readText } from "../workspace/text-file.ts";
import { describeCommand, recordCommand } from "./command.ts";
import { noteMode } from "./environment.ts";
import type { Frame, Typed } from "./frame.ts";
import { ProgramRun } from "./invocation.ts";
import type { Scope } from "./scope.ts";
import { CHECK_SCRIPT, isSettled, readDefinition, runFile, withEnvironmentOf } from "./scripts.ts";
import { vetUnfamiliar, vetUnlisted } from "./unaccounted.ts";

/** Where installed programs live, so that one found there is what its name says. */
const INSTALLED =
  /^(\/usr(\/local(\/go)?)?|\/opt\/(homebrew|local)|\/snap|\/run\/current-system\/sw|\/nix\/store\/[^/]+|)\/s?bin$/;
const INSTALLED_IN_HOME = /^\/(\.(local|cargo|bun|deno|nix-profile)|go)\/bin$/;
/** Beside each, Cargo leaves a `.d` file that lists its sources. */
const CARGO_PROGRAM = /\/target\/([\w-]+\/)?(debug|release)\/(examples\/)?[\w-]+$/;
const MAX_NAME_LENGTH = 255;
const SHELL_SCRIPT = /^(#![ \t]*(\S*\/|\S+[ \t]+)(ba|da|a)?sh(\s|$)|(?!#!))/;

const which = oncePerLook((name) => Bun.which(name));

export function runProgram(argv: readonly string[], scope: Scope, frame: Frame, typed?: Typed): void {
  const [word = "", ...args] = argv;
  const { recorder } = frame;
  if (!isLiteral(word) || /^-|[*?]|\[[^[\]]*\]/.test(word)) {
    if (word.includes(FETCHED)) recorder.raise("runs-download");
    recorder.unknown("the program's name is computed", true);
    runNamed(basename(word), args, scope, frame, typed);
  } else if (!word.includes("/")) {
    runNamed(word, args, scope, frame, typed);
  } else if (INSTALLED.test(dirname(word))) {
    runNamed(basename(word), args, withEnvironmentOf(undefined, scope), frame, typed);
  } else {
    runByPath(word, args, scope, frame, typed);
  }
}

function runByPath(word: string, args: readonly string[], scope: Scope, frame: Frame, typed?: Typed): void {
  const { recorder } = frame;
  const { workspace } = recorder;
  const path = resolvePath(word, scope.cwd);
  const spelled = normalize(path);
  const layout = workspace.layout(recorder.projectCwd);
  const isInstalled =
    (inProject(spelled, layout) && PROJECT_TOOL.test(spelled)) ||
    (spelled.startsWith(workspace.home) &&
      INSTALLED_IN_HOME.test(dirname(spelled).slice(workspace.home.length)));
  if (isInstalled && isSettled(path, recorder)) {
    runNamed(basename(word), args, withEnvironmentOf(path, scope), frame, typed, [path]);
    return;
  }

  recorder.touch("name", word, scope.cwd);
  if (isOwnBuild(path, layout, recorder) && !findProgram(basename(word))) {
    runNamed(word, args, scope, frame, typed, []);
    return;
  }
  const text = readDefinition(path, recorder);
  if (text !== undefined && !isInstalled) {
    recordCommand([word, ...args], scope.cwd, frame, { typed });
    const errexit = /^#!\S+ -[a-z]*e[a-z]*\n/.test(text);
    runFile(word, SHELL_SCRIPT.test(text) ? "shell" : "other", args, scope, { ...frame, errexit }, text);
    return;
  }
  const real = realPath(path);
  const known = [basename(real), basename(word)].find(findProgram);
  const isUnreadScript = /\.\w+$/.test(word) && !CHECK_SCRIPT.test(basename(word));
  if (known || isInstalled || isUnreadScript || !inProject(real, layout)) {
    recorder.unknown(`the program ${word} cannot be vouched for`);
  }
  if (text?.includes(FETCHED)) recorder.raise("runs-download");
  // A rule that allows `git` must not allow `./git`, so the path stays in the command.
  if (known) recordCommand([word, ...args], scope.cwd, frame, { typed });
  runNamed(known ?? word, args, scope, frame, typed, [path]);
}

/** Whether the program has been compiled from the project's sources, by this call or by an earlier one. */
function isOwnBuild(path: string, layout: Layout, recorder: Recorder): boolean {
  const { workspace } = recorder;
  if (!isLiteral(path) || recorder.awaitsOtherCall(path)) return false;
  const written = recorder.writes.to(path);
  if (written) return written.isBuilt === true;
  const real = realPath(path);
  if (workspace.ledger.isBuilt(real)) return true;
  return inProject(real, layout) && isBuildTarget(real, recorder) && readText(real) === undefined;
}

/** Whether what lies beside the file shows that Cargo, CMake, Meson or make makes it. */
function isBuildTarget(path: string, { workspace }: Recorder): boolean {
  const [directory, name] = [dirname(path), basename(path)];
  if (!/^[\w-]+$/.test(name) || workspace.kindOf(path) !== "file") return false;
  if (CARGO_PROGRAM.test(path)) return workspace.kindOf(`${path}.d`) === "file";
  const objects = [`${directory}/CMakeFiles/${name}.dir`, `${path}.p`];
  if (objects.some((each) => workspace.kindOf(each) === "directory")) return true;
  // The target of a rule, or the value of a variable that may stand for one.
  const target = new RegExp(String.raw`^(${name} *:(?!=)|\w+ *[:?]?= *${name}\s*$)`, "m");
  return target.test(readText(`${directory}/Makefile`) ?? "");
}

function runNamed(
  name: string,
  args: readonly string[],
  scope: Scope,
  frame: Frame,
  typed: Typed | undefined,
  programFiles?: readonly string[],
): void {
  const entry = findProgram(name);
  const parsed: Arguments = entry
    ? readArguments(name, args, entry)
    : { program: undefined, name, args, options: [], operands: args, dashesAt: undefined };
  const run = new ProgramRun(parsed, scope, frame);
  const { commands } = frame.recorder.effects;
  // It goes before the commands that it starts, though only running them shows what it is.
  const position = commands.length;

  applyOptions(parsed, run);
  if (parsed.program) applyEntry(parsed.program, parsed.operands, run);
  else run.unfamiliar(...(entry ? [] : (programFiles ?? findOnPath(name))));
  run.markOwnInputs();
  if (parsed.usesNetwork) run.notes("uses-network");
  if (parsed.runsProjectCode) run.notes("runs-project-code");
  if (run.activities.includes("executes-code") || run.startsOthers || run.hasObjected)
    noteMode([name, ...args], scope, frame);
  vetUnlisted(parsed, run, scope, frame);
  if (run.definitions) vetUnfamiliar(run, scope, frame);
  if (!parsed.program?.inert) {
    // A rule that allows the wrapped command cannot vouch for words that may replace it.
    if (run.isWrapper && (typed?.splits || run.wrapperWords.some(isWildcard)))
      frame.recorder.unknown(`${run.name} may be given more words at run time`, frame.role === "direct");
    if (!run.isWrapper && hasComputedArgument(parsed, run, typed))
      run.unknown("has an argument that is only known at run time");
  }

  frame.stdout.add(run.output, frame.conditional);
  const role = run.isWrapper ? "wrapper" : undefined;
  const traits = {
    typed,
    role,
    prose: run.prose,
    unfamiliar: run.definitions !== undefined && !run.isCheck,
    activities: run.activities,
    script: run.script,
  } as const;
  commands.splice(position, 0, describeCommand([name, ...args], scope.cwd, frame, traits));
}

function isWildcard(word: string): boolean {
  return isGlob(word) || word.includes(LISTED);
}

function findOnPath(name: string): string[] {
  const path = name.length <= MAX_NAME_LENGTH ? which(name) : null;
  return path === null ? [] : [path];
}

function applyOptions({ options }: Arguments, run: ProgramRun): void {
  for (const { role, value } of options) if (role === "cwd" && value !== undefined) run.treats(value, role);
  for (const behaviour of new Set(options.map((option) => option.behaviour))) behaviour?.(run);
  for (const { name, role, value, word, next, mayTakeSubcommand } of options) {
    if (mayTakeSubcommand)
      run.unknown(`has the option ${name}, whose value cannot be told from a subcommand`);
    if (value === undefined || role === "cwd") continue;
    if (role === "text") run.treats(next ?? word, role);
    else if (role) run.treats(value, role);
  }
}

function applyEntry(program: Program, operands: readonly string[], run: ProgramRun): void {
  const roles = [program.operands ?? []].flat();
  operands.forEach((operand, index) => {
    run.treats(operand, roles[index] ?? roles.at(-1) ?? "value");
  });
  program.does?.(run);
}

/** Unknown text is harmless inside prose, but anywhere else it could be an option or a subcommand. */
function hasComputedArgument(
  { options, operands, program, dashesAt = operands.length }: Arguments,
  run: ProgramRun,
  typed: Typed | undefined,
): boolean {
  const onlyReports = program?.onlyReports === true;
  const isSetting = (role: Role | undefined): boolean => role === "text" || (onlyReports && role === "value");
  // One that starts with a directory could climb out of it, to a file that is then shown.
  const isName = (operand: string): boolean =>
    /^[\w@]/.test(operand) && !run.workspace.kindOf(run.resolve(operand.split("/", 1).join()));
  const isOpen = (operand: string, index: number): boolean => {
    if (!isUnbounded(run.prose?.has(operand) ? operand.charAt(0) : operand)) return false;
    return !(onlyReports && (index >= dashesAt || isName(operand)));
  };
  return (
    typed?.splits === true ||
    options.some(
      ({ name, role, value }) => isUnbounded(name) || (!isSetting(role) && isUnbounded(value ?? "")),
    ) ||
    operands.some(isOpen)
  );
}
