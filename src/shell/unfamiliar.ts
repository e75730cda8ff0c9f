// What can still be said about a program that no table knows, or a task whose body cannot be read.
import { noEffects } from "../effects/effects.ts";
import { isUnbounded } from "../effects/markers.ts";
import { findProgram } from "../programs/index.ts";
import { alarmingName, alarmingWord } from "../programs/language/alarming-words.ts";
import { type Frame, Output } from "./frame.ts";
import type { ProgramRun } from "./invocation.ts";
import { isRemote, mention } from "./mentions.ts";
import type { Scope } from "./scope.ts";
import { isSettled } from "./scripts.ts";

export function recordUnfamiliar(run: ProgramRun, scope: Scope, frame: Frame): void {
  const changed = run.definitions?.find((path) => !isSettled(path, frame.recorder));
  if (changed) run.unknown(`depends on ${changed}, which has been changed in this session`);

  const alarming = alarmingWord(run.args) ?? alarmingName(run.name, run.args);
  if (alarming) run.reaches(`is not known, and "${alarming}" suggests that it does more than look`);
  // What it is fed is hidden from the model, and may be a script or a query.
  if (run.stdin && !isUnbounded(run.stdin))
    run.unknown("is not known, and is fed text that may tell it what to do");

  if (run.args.some(isRemote)) run.reaches("is not known, and is given a remote address");
  if (run.cwd !== frame.recorder.projectCwd && !run.inProject("."))
    run.reaches("is not known, and works outside the project");
  for (const argument of run.args) mention(argument, run.cwd, frame.recorder);
  const inner = innerCommands(run.args).find((argv) => wouldGoFar(argv, scope, frame));
  if (inner) run.reaches(`is not known, and may run ${inner[0]?.split(" ", 1)}`);
}

/** What it would run if it were a wrapper: `tool git push`, `tool run -- git push`, or the text of `tool -c "git push"`. */
function innerCommands(args: readonly string[]): (readonly string[])[] {
  const starts = [args.findIndex((word) => !/^(-|\d|(run|exec|proxy)$)/.test(word)), args.indexOf("--") + 1];
  const trailing = [...new Set(starts)].map((start) => args.slice(start)).filter((argv) => argv.length > 1);
  const quoted = args.filter((word) => word.includes(" ")).map((word) => [word]);
  return [...trailing, ...quoted].filter(([first = ""]) => {
    const [name = ""] = first.split(/[ ;]/, 1);
    return name === name.toLowerCase() && (name === "cd" || findProgram(name));
  });
}

/** It is only a guess that the command runs, so its effects can send the call to the judge but never stop it. */
function wouldGoFar(argv: readonly string[], scope: Scope, frame: Frame): boolean {
  const effects = noEffects();
  const aside = { ...frame, recorder: frame.recorder.aside(effects), stdout: new Output() };
  if (argv.length === 1) frame.interpreter.source(argv.join(), scope, aside);
  else frame.interpreter.program(argv, scope, aside);
  return (
    effects.objections.length > 0 ||
    effects.files.some(({ access }) => access === "delete" || access === "move")
  );
}
