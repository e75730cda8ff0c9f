// Code that a command runs: shell text, script files, and the files that define tasks.
import { basename, dirname, normalize, parse } from "node:path";
import { isSensitive } from "../../shared/secrets/paths.ts";
import { recordCode } from "../code/inline-code.ts";
import { FETCHED, isLiteral, isUnbounded, UNKNOWN } from "../effects/markers.ts";
import { type Recorder, resolvePath, STANDARD_INPUT } from "../effects/recorder.ts";
import { alarmingName } from "../programs/language/alarming-words.ts";
import { inProject, inTemp } from "../workspace/layout.ts";
import { relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { readText } from "../workspace/text-file.ts";
import { CallFacts } from "./call-facts.ts";
import { type CleanUp, type Frame, isOutOfOrder, Output } from "./frame.ts";
import { untilReturn } from "./functions.ts";
import { mention } from "./mentions.ts";
import {
  assign,
  either,
  type Flow,
  forget,
  outcomes,
  type Scope,
  setOption,
  setVariable,
  unionAll,
} from "./scope.ts";
import { isSelfContained } from "./self-contained.ts";

/** A script that is named for one of the project's checks counts as a task. */
export const CHECK_SCRIPT = /^(run[-_])?(tests?|lint|fmt|format|check|build)([-_.]|$)/;
const ACTIVATES = /\/\.?v?env\/bin\/activate$/;
/** Among the variables, under a name that no command can spell: the directory of the Python environment in use. */
export const VIRTUAL_ENVIRONMENT = "virtual environment";

/** `program` lies in the environment's `bin`. Without one, the environment is left. */
export function withEnvironmentOf(program: string | undefined, scope: Scope): Scope {
  const elements = program === undefined ? [] : [dirname(dirname(program))];
  return setVariable(scope, VIRTUAL_ENVIRONMENT, { elements, exported: true });
}

/** Runs shell text in the current shell. */
export function runText(text: string, runner: string, scope: Scope, frame: Frame): Flow {
  if (!isLiteral(text)) frame.recorder.unknown(`${runner} runs text that is only known at run time`, true);
  return frame.interpreter.source(text, scope, frame);
}

/** Runs shell text in a new shell, which gets the exported variables and leaves no state behind. */
export function runInNewShell(
  text: string,
  runner: string,
  args: readonly string[],
  outer: Scope,
  frame: Frame,
): void {
  const inherited = { ...forget(outer, (variable) => !variable.exported), functions: new Map() };
  const started = frame.errexit && frame.failing ? setOption(inherited, "errexit", true) : inherited;
  const scope = setVariable(started, "@", { elements: args });
  const cleanUp: CleanUp = { codes: new Set(), exits: [] };
  const inner = {
    ...frame,
    calls: [],
    errexit: false,
    loopExits: undefined,
    hasUnorderedCaller: isOutOfOrder(frame),
    returns: undefined,
    callDepth: undefined,
    cleanUp,
  };
  const ends = unionAll(outcomes(runText(text, runner, scope, inner)), cleanUp.exits);
  const after = { ...inner, stdout: new Output(), cleanUp: undefined };
  for (const code of cleanUp.codes) {
    for (const end of ends) runText(code, "trap", end, after);
    frame.stdout.add(after.stdout.text, true);
  }
}

/** Runs a script file. Only shell is followed; any other is kept for the judge to read. `read` is its text, if known. */
export function runFile(
  file: string,
  language: "shell" | "other",
  args: readonly string[],
  scope: Scope,
  frame: Frame,
  read?: string,
): void {
  const path = resolvePath(file, scope.cwd);
  const text = readScript(file, scope.cwd, frame, read);
  if (language === "shell" && text !== undefined) {
    runShellFile(path, text, args, scope, frame);
    return;
  }
  if (text?.includes(FETCHED)) frame.recorder.raise("runs-download");
  for (const argument of args) mention(argument, scope.cwd, frame.recorder);
  frame.recorder.unknown(
    `the script ${file} ${text === undefined ? "cannot be read" : "cannot be vouched for"}`,
  );
  frame.stdout.add(UNKNOWN, true);
}

/** Records the run of a script that needs no judge for what it holds, and says whether it is one. */
export function runsSelfContained(file: string, cwd: string, recorder: Recorder): boolean {
  const path = realPath(resolvePath(file, cwd));
  const layout = recorder.workspace.layout(recorder.projectCwd);
  const name = relativeToAny(path, layout.project) ?? (inTemp(path, layout) ? basename(path) : undefined);
  if (name === undefined || !isLiteral(file) || recorder.isPending(path)) return false;
  const text = readDefinition(path, recorder);
  if (text === undefined || alarmingName(parse(path).name, [])) return false;
  recorder.spend(text.length / 50);
  if (!isSelfContained(path, name, text, cwd, new CallFacts(recorder))) return false;
  keepScript(path, text, recorder);
  recorder.touch("read", file, cwd);
  const startShell = (): void => recorder.unknown(`the script ${file} starts a command`);
  recordCode(text, path.endsWith(".py") ? "python" : "javascript", { recorder, cwd, startShell });
  return true;
}

function runShellFile(path: string, text: string, args: readonly string[], scope: Scope, frame: Frame): void {
  const run = [normalize(path), scope.cwd, ...args].join("\0");
  // `"$0" --help` is common, and following it again would show nothing new. In the background it may be a fork bomb.
  if (frame.scriptRuns.includes(run) && !frame.concurrent) {
    frame.recorder.unknown(`the script ${normalize(path)} runs itself`);
    frame.stdout.add(UNKNOWN, true);
    return;
  }
  const named = setVariable(scope, "0", { elements: [path], exported: true });
  const inner: Frame = {
    ...frame,
    role: "indirect",
    concurrent: false,
    hasUnorderedCaller: isOutOfOrder(frame),
    isOnDisk: !frame.recorder.isPending(path) && !/^\/dev\/|\/-$/.test(path),
    scriptRuns: [...frame.scriptRuns, run],
  };
  runInNewShell(text, path, args, named, inner);
}

/** The `source` builtin. */
export function sourceFile([file = "", ...args]: readonly string[], scope: Scope, frame: Frame): Flow {
  const { recorder } = frame;
  const path = resolvePath(file, scope.cwd);
  const real = realPath(path);
  const layout = recorder.workspace.layout(recorder.projectCwd);
  const isOwn = inProject(real, layout) || inTemp(real, layout);
  const isWritten = recorder.writes.to(path) !== undefined || STANDARD_INPUT.test(file);
  if (isOwn && ACTIVATES.test(real) && isSettled(path, recorder))
    return either([withEnvironmentOf(real, scope)]);

  // Start-up files and secrets are used without being shown, to the judge least of all.
  const isShown = isWritten || (isOwn && !holdsSecret(path));
  if (!isShown) recorder.touch("use", file, scope.cwd);
  const text = isShown ? readScript(file, scope.cwd, frame) : undefined;
  if (text === undefined) {
    recorder.unknown(`sourcing ${file} can redefine the shell`);
    return either([scope]);
  }
  const entered = assign(
    args.length > 0 ? setVariable(scope, "@", { elements: args }) : scope,
    "BASH_SOURCE",
    path,
  );
  if (frame.role === "direct" && /\balias\b|\(\s*\)|\bfunction\b/.test(text)) {
    recorder.reach(`sourcing ${file} can redefine the shell`);
  }
  const ends = untilReturn({ ...frame, role: "indirect" }, (inner) => runText(text, file, entered, inner));
  return either(ends.map((end) => assign(end, "BASH_SOURCE", UNKNOWN)));
}

/** The text of a file that decides what runs. A pending one may differ by then, which is recorded. */
export function readDefinition(path: string, recorder: Recorder): string | undefined {
  if (isUnbounded(path)) return undefined;
  recorder.definitions.push(path);
  recorder.doubtIfPending(path);
  return recorder.writes.to(path)?.content ?? (holdsSecret(path) ? undefined : readText(path));
}

/** Whether no agent has changed the file in this session, or is about to. */
export function isSettled(path: string, recorder: Recorder): boolean {
  return !recorder.workspace.changedInSession(path) && !recorder.isPending(path);
}

export function keepScript(path: string, body: string, recorder: Recorder): void {
  const script = { path: normalize(path), body };
  const { scripts } = recorder.effects;
  recorder.spend(scripts.length / 100);
  if (scripts.some((kept) => kept.path === script.path && kept.body === body)) return;
  scripts.push(script);
  recorder.effects.activities.add("runs-project-code").add("executes-code");
  recorder.addBudget(body.length / 4);
}

/** The text of a script, which is also kept for the judge. */
export function readScript(
  file: string,
  cwd: string,
  { recorder, stdin }: Frame,
  read?: string,
): string | undefined {
  if (file.includes(FETCHED)) return FETCHED;
  if (STANDARD_INPUT.test(file)) return stdin;
  const path = resolvePath(file, cwd);
  const text = read ?? readDefinition(path, recorder);
  // The judge must not take a body that is about to be replaced for the one that will run.
  if (text !== undefined && !recorder.isPending(path)) keepScript(path, text, recorder);
  // A secret that this call has just written is not shown by being run.
  recorder.touch(holdsSecret(path) && recorder.writes.to(path) ? "use" : "read", file, cwd);
  return text;
}

function holdsSecret(path: string): boolean {
  return [normalize(path), realPath(path)].some(isSensitive);
}
