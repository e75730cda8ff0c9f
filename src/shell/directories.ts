// The builtins that change the working directory.
import { normalize } from "node:path";
import { isLiteral, isUnbounded, LISTED, obscure, UNKNOWN } from "../effects/markers.ts";
import { type Recorder, resolvePath } from "../effects/recorder.ts";
import { isGlob } from "../workspace/glob.ts";
import { realPath } from "../workspace/real-path.ts";
import type { Builtin, Frame } from "./frame.ts";
import { assign, either, type Flow, MAX_STATES, mayBeOn, type Scope, setVariable } from "./scope.ts";

/** The directory stack is kept under a name that no assignment can spell. */
const STACK = "directory stack";
const MAX_STACK = 16;
/** What matching a glob against the disk costs, in commands. */
const GLOB_WORK = 200;

export const DIRECTORIES: Readonly<Record<string, Builtin>> = {
  cd: changeDirectory,
  pushd: (args, scope, frame) => {
    frame.stdout.add(UNKNOWN, true);
    const isPlain = args.length === 1 && !/^[-+]/.test(args[0] ?? "");
    const flow = changeDirectory(isPlain ? args : [UNKNOWN], scope, frame);
    const elements = isPlain ? [scope.cwd, ...stackOf(scope).slice(0, MAX_STACK)] : [];
    return { ...flow, ok: flow.ok.map((moved) => setVariable(moved, STACK, { elements })) };
  },
  popd: (args, scope, frame) => {
    frame.stdout.add(UNKNOWN, true);
    const [top = UNKNOWN, ...rest] = args.length === 0 ? stackOf(scope) : [];
    return either([moveTo(top, setVariable(scope, STACK, { elements: rest }))]);
  },
  dirs: (args, scope, frame) => {
    frame.stdout.add(UNKNOWN, true);
    return either([args.length === 0 ? scope : setVariable(scope, STACK, { elements: [] })]);
  },
};

/** The directories that a path may stand for. When they are more than `most`, that is recorded. */
export function directoriesNamed(path: string, most: number, recorder: Recorder): readonly string[] {
  const { workspace } = recorder;
  if (isUnbounded(path) || !(isGlob(path) || path.includes(LISTED))) return [path];
  if (workspace.kindOf(path) === "directory" && !/[*?]/.test(path)) return [path];
  recorder.spend(GLOB_WORK);
  const matches = path.includes("/**") ? [] : (workspace.matching(path) ?? []);
  const directories = matches.filter((match) => workspace.kindOf(match) === "directory");
  if (directories.length > 0 && directories.length <= most) return directories;
  recorder.unknown(`${normalize(path)} may be any of several directories`);
  return [path];
}

function changeDirectory(args: readonly string[], scope: Scope, frame: Frame): Flow {
  const { recorder } = frame;
  const operands = args.filter((word) => !/^-(-|[LPe@]+)$/.test(word));
  const variable = (name: string): string | undefined => scope.variables.get(name)?.elements[0];
  const [operand = variable("HOME") ?? recorder.workspace.home] = operands;
  if (operand === "-") frame.stdout.add(UNKNOWN, true);
  const spelled = resolvePath(operand === "-" ? (variable("OLDPWD") ?? UNKNOWN) : operand, scope.cwd);
  const isPhysical = mayBeOn("physical", scope) || args.some((word) => /^-[Le@]*P/.test(word));
  const arrivals = directoriesNamed(spelled, MAX_STATES - 1, recorder).map((path) =>
    arrival(path, isPhysical, recorder),
  );
  for (const cwd of arrivals) recorder.touch("name", cwd, scope.cwd);
  const succeeds = operands.length < 2 && isThere(spelled, recorder);
  return { ok: arrivals.map((cwd) => moveTo(cwd, scope)), failed: succeeds ? [] : [scope] };
}

function arrival(path: string, isPhysical: boolean, { workspace }: Recorder): string {
  const climbs = path.includes("..");
  // Normalising must not cancel an unknown part against a `..`.
  if (climbs && !isLiteral(path)) return obscure(path);
  const logical = normalize(path).replace(/(?<=.)\/$/, "");
  // Where taking `..` off the text leads nowhere, the shell follows the links.
  const fallsBack = climbs && !workspace.kindOf(logical) && workspace.kindOf(path) === "directory";
  return isPhysical || fallsBack ? realPath(path) : logical;
}

function isThere(path: string, recorder: Recorder): boolean {
  if (recorder.removes) return false;
  return recorder.workspace.kindOf(path) === "directory" || recorder.writes.to(path)?.directory === true;
}

function moveTo(cwd: string, scope: Scope): Scope {
  const moved = { ...assign(scope, "OLDPWD", scope.cwd), cwd };
  return scope.variables.has("PWD") ? assign(moved, "PWD", cwd) : moved;
}

function stackOf(scope: Scope): readonly string[] {
  return scope.variables.get(STACK)?.elements ?? [];
}
