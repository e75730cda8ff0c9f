// A command is first read as a plain bash would run it, as one does for an editor or in a terminal. omp's own shell can
// make more of it: through the user's aliases, functions and options, and through what earlier calls have left there.
import { type Command, type Effects, noEffects, onlyOpens } from "../../effects/effects.ts";
import { isLiteral } from "../../effects/markers.ts";
import { objection } from "../../effects/objections.ts";
import type { Recorder } from "../../effects/recorder.ts";
import type { OmpShell } from "../../shell/analyse.ts";
import { unseen } from "../../shell/failures.ts";
import { type KeptShell, keptAfter, lastingDoubt } from "../../shell/kept-state.ts";
import type { ShellStart } from "../../shell/shell-call.ts";
import { isGlob } from "../../workspace/glob.ts";
import type { Steps } from "../../workspace/turns.ts";
import { readBash } from "./bash.ts";
import type { Input } from "./record.ts";

/**
 * Adds what omp's shell makes of the call to the effects that it has in a plain bash, and gives a kept shell as the
 * call would leave it. omp may start a new shell at any time, so each reading stands.
 */
export function* addShellEffects(
  { snapshot, kept }: ShellStart,
  input: Input,
  recorder: Recorder,
): Steps<KeptShell | undefined> {
  function* readIn(shell: OmpShell): Steps<Effects> {
    const effects = noEffects();
    yield;
    yield* readBash(input, recorder.aside(effects), shell);
    return effects;
  }
  if (!snapshot) recorder.raise("users-shell", "the user's aliases and functions cannot be read");
  else if (snapshot.functions.size + snapshot.variables.size > 0)
    addUnseen(yield* readIn({ state: snapshot }), recorder);
  if (!kept) return undefined;

  const shell = { state: kept.state };
  const effects = yield* readIn(shell);
  const isChanged = addUnseen(effects, recorder);
  const doubt = isChanged ? "changed what this command means" : lastingDoubt(kept, effects);
  if (doubt) recorder.unknown(`the shell is kept between calls, and an earlier one has ${doubt}`, true);
  return keptAfter(kept, shell.state, effects);
}

/** Adds what is new, without the text of the user's definitions, which may hold secrets. Says whether anything was. */
function addUnseen(found: Effects, { effects, workspace }: Recorder): boolean {
  const commands = unseen(found.commands, effects.commands, ({ argv, cwd }) => [argv, cwd]);
  const files = unseen(found.files, effects.files, ({ content, part, ...file }) => file);
  const objections = unseen(found.objections, effects.objections, ({ reason }) => reason);

  const typed = new Set(effects.commands.flatMap(({ argv }) => argv));
  for (const command of commands) effects.commands.push(withoutOwnWords(command, typed));
  for (const file of files) {
    // A word that is taken for a file, though there is none, may be a key.
    const isGuess =
      file.access === "mention" || (onlyOpens(file.access) && isLiteral(file.path) && !isGlob(file.path));
    if (!isGuess || workspace.kindOf(file.path)) effects.files.push({ ...file, byShell: false });
  }
  for (const { id, verdict } of objections)
    effects.objections.push(objection(verdict === "doubt" && id !== "ungates-omp" ? "users-shell" : id));
  effects.requests.push(...unseen(found.requests, effects.requests, ({ address }) => address));
  // The commands that such a push comes after may not be among those that are kept.
  for (const order of unseen(found.pushes, effects.pushes, ({ after, follows, part, ...rest }) => rest))
    effects.pushes.push({ ...order, after: null, follows: [] });
  for (const activity of found.activities) effects.activities.add(activity);
  return commands.length + files.length + objections.length > 0;
}

/** The judge is shown `line`. The rules and the local model read the other forms, which stay whole. */
function withoutOwnWords(command: Command, typed: ReadonlySet<string>): Command {
  const [name = "", ...args] = command.argv;
  const shown = [/^[\w./-]+$/.test(name) ? name : "…", ...args.map((word) => (typed.has(word) ? word : "…"))];
  const role = command.role === "wrapper" ? "wrapper" : "indirect";
  return { ...command, line: shown.join(" "), written: command.line, role };
}
