// Shell text goes to a syntax tree (unbash), the tree to the commands that would run (walk, expand), and each
// command to its effects (run-program, the tables). Nothing is executed, and what is not understood is recorded.
import { parse } from "unbash";
import { type Effects, noEffects } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { Recorder, TooComplex } from "../effects/recorder.ts";
import { oncePerLook } from "../workspace/one-look.ts";
import { atOnce, type Steps } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { noteAssignment } from "./environment.ts";
import { addHarm } from "./failures.ts";
import { type Frame, type Interpreter, Output } from "./frame.ts";
import { restore } from "./functions.ts";
import { widenGlobs } from "./glob-options.ts";
import { runProgram } from "./run-program.ts";
import { type Flow, merge, outcomes, type Scope, setVariable } from "./scope.ts";
import { walk, walkScript } from "./walk.ts";

export const MAX_SOURCE_BYTES = 256 * 1024;
/** Of substitutions, wrappers, inline shells, scripts and functions, one within another. */
const MAX_DEPTH = 32;
/** Of the readings in which a step fails, all together. */
const MAX_REREAD_COMMANDS = 20_000;
const POWERSHELL = /^[ \t]*(iex|invoke-expression)[ \t]*\(/im;

export interface ShellContext {
  /** The agent's working directory. */
  readonly cwd: string;
  readonly workspace: Workspace;
  /** Where the command starts, if not in `cwd`. Absolute. */
  readonly startIn?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Without it, the command is taken to run in a bash that has read no start-up file. */
  readonly shell?: OmpShell;
}

/** omp's own shell, as a command finds it and leaves it. */
export interface OmpShell {
  state: Omit<Scope, "cwd">;
}

const parseOnce = oncePerLook(parse);

const interpreter: Interpreter = {
  source: (text, scope, frame) => {
    frame.recorder.spend(text.length / 50);
    // The functions that typed text defines are told apart by their nodes, so each `eval` needs a tree of its own.
    const script = frame.role === "direct" && frame.depth > 0 ? parse(text) : parseOnce(text);
    // PowerShell's parentheses are a syntax error here, and the floor holds for it all the same.
    if (script.errors?.length && POWERSHELL.test(text))
      interpreter.program(["pwsh", "-Command", text], scope, frame);
    const read = (): Flow => walkScript(script, scope, deeper(frame));
    return frame.role === "direct" ? frame.recorder.within("shell", read) : read();
  },
  script: (script, scope, frame) => walkScript(script, scope, deeper(frame)),
  node: (node, scope, frame) => walk(node, [scope], deeper(frame)),
  program: (argv, scope, frame, typed) => {
    frame.recorder.spend(argv.length / 2);
    frame.recorder.spendOn([...argv, frame.stdin ?? ""]);
    const run = (): void => runProgram(argv, scope, { ...deeper(frame), tested: false }, typed);
    if (frame.role === "direct") frame.recorder.within("command", run);
    else run();
  },
};

/** Adds to `effects` what the shell text would do. */
export function analyseShell(source: string, context: ShellContext, effects: Effects = noEffects()): Effects {
  atOnce(readingsOf(source, context, effects));
  return effects;
}

/** The same, one reading at a time. */
export function* readingsOf(source: string, context: ShellContext, effects: Effects): Steps<void> {
  const recorder = new Recorder(effects, context.workspace, context.cwd);
  if (source.length > MAX_SOURCE_BYTES || Buffer.byteLength(source) > MAX_SOURCE_BYTES) {
    recorder.raise("too-large");
    return;
  }
  effects.sources.push(source);
  if (!isLiteral(source) || source.includes("\0"))
    recorder.unknown("the command holds a reserved character", true);
  const shell = context.shell && { ...context.shell };
  const earlier = effects.commands.length;
  const steps = follow(source, context, recorder);
  if (steps.size * (effects.commands.length - earlier) > MAX_REREAD_COMMANDS) {
    recorder.unknown("too many of its steps can fail to follow each", true);
    return;
  }
  for (const step of steps) {
    yield;
    const failed = new Recorder(noEffects(), context.workspace, context.cwd);
    follow(source, { ...context, shell: shell && { ...shell } }, failed, step);
    addHarm(failed.effects, recorder);
  }
}

/** One reading of the text. Gives the steps whose failure calls for another. */
function follow(source: string, context: ShellContext, recorder: Recorder, failing?: string): Set<string> {
  recorder.addBudget(source.length);
  const frame: Frame = {
    interpreter,
    recorder,
    role: "direct",
    depth: 0,
    stdin: undefined,
    stdout: new Output(),
    conditional: false,
    concurrent: false,
    calls: [],
    scriptRuns: [],
    fallible: new Set(),
    failing,
    expandsAliases: context.shell !== undefined,
  };
  try {
    const first = firstScope(context, frame);
    const ends = outcomes(interpreter.source(source.replaceAll("\0", ""), first, frame));
    for (const analysis of recorder.deferred.values()) analysis();
    widenGlobs([first, ...ends], recorder);
    if (context.shell && ends.length > 0) {
      // The call's own variables are gone afterwards.
      const names = Object.keys(context.env ?? {});
      context.shell.state = restore(names, { ...first, ...context.shell.state }, merge(ends));
    }
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    recorder.raise("too-complex");
    recorder.unknown("the command is too complex to follow", true);
  }
  return frame.fallible;
}

function firstScope({ cwd, startIn = cwd, env = {}, shell }: ShellContext, frame: Frame): Scope {
  let scope: Scope = { variables: new Map(), functions: new Map(), ...shell?.state, cwd: startIn };
  for (const [name, value] of Object.entries(env)) {
    noteAssignment(name, value, true, scope, frame);
    scope = setVariable(scope, name, { elements: [value], exported: true });
  }
  return scope;
}

function deeper(frame: Frame): Frame {
  if (frame.depth >= MAX_DEPTH) throw new TooComplex();
  return { ...frame, depth: frame.depth + 1 };
}
