// Self-protection: the gate's own files, and the files and commands through which omp would lose the gate.

import { dirname } from "node:path";
import { isEnvFile } from "../../shared/secrets/paths.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action, Target } from "../action/action.ts";
import type { OwnFiles, PathForms, Settings } from "../config/settings.ts";
import { type Command, onlyOpens } from "../effects/effects.ts";
import { display, isLiteral, UNKNOWN } from "../effects/markers.ts";
import { includesObjection } from "../effects/objections.ts";
import { PACKAGE_NAME } from "../omp/locations.ts";
import { steersOmp } from "../omp/steering-files.ts";
import { inProject, type Layout } from "../workspace/layout.ts";
import { isWithin, isWithinAny } from "../workspace/paths.ts";
import { atOnce, type Steps, some } from "../workspace/turns.ts";

/** Each form of each path, in lower case: the file system may ignore case, and no honest path differs only in it. */
interface Folded {
  readonly guarded: readonly string[];
  readonly closed: readonly string[];
  readonly plugins: readonly string[];
}

const folded = new WeakMap<OwnFiles, Folded>();

const ANY_NAME = `/${display(UNKNOWN)}`;
const OWN_PROGRAM = /(^|\/)(omp-verdict(@.*)?|cli\/main\.ts)$|^main\.ts$/;
const RUNS_SCRIPTS = /^(bunx?|npx|npm|pnpm|yarn|node|deno|tsx)$/;
/** The gate's own commands that an agent may not run unasked. */
const USERS_COMMANDS = {
  undo: "it would list or put back earlier versions of files",
  suggest: "it could accept a grant that the gate suggests",
  audit: "it would show what the audit log holds of other sessions",
};
const BY_HAND = "Only the user may change it, by hand.";

export function ownFileRulings(action: Action, settings: Settings): Ruling[] {
  return atOnce(guardOwnFiles(action, settings));
}

export function* guardOwnFiles(action: Action, settings: Settings): Steps<Ruling[]> {
  const rulings: Ruling[] = [];
  const own = fold(settings.ownFiles);
  const { audit, undo } = settings.config;
  for (const touched of action.targets) {
    if (touched.access === "name") continue;
    const target = asTree(touched) ?? touched;
    const { spelled, real } = target;
    const forms = spelled === real ? [real.toLowerCase()] : [spelled.toLowerCase(), real.toLowerCase()];
    // A search of a whole home is for the judge anyway, and the lines of kept copies are taken out of its result.
    const { search } = target.effect;
    const isKeeping = audit || (undo !== null && !search?.skipsHidden && search?.output !== "lines");
    const mayHoldLog = isKeeping || !anyWithin(action.layout.home, [target.real]);
    const ruling =
      closedRuling(target, forms, own, mayHoldLog) ?? changeRuling(target, forms, own, action.layout);
    if (ruling) rulings.push(ruling);
    yield;
  }
  if (includesObjection(action.objections, "ungates-omp"))
    rulings.push(ask("it starts an omp without the gate, or changes omp's plugins or settings"));
  for (const [name, reason] of Object.entries(USERS_COMMANDS))
    if (yield* some(action.commands, (command) => runsOwn(name, command)))
      rulings.push(ask(reason, "Tell the user, who can run it."));
  const { droppedBy } = settings.ownFiles;
  if (droppedBy && spawnsIsolated(action))
    rulings.push(
      ask(
        `an isolated subagent would run without the gate, because of ${droppedBy}`,
        "Spawn it without isolation.",
      ),
    );
  return rulings;
}

/** A write to unknown names in a known directory, as when an archive is unpacked, may reach all that is in it. */
function asTree(target: Target): Target | undefined {
  const { access, uncertain, spelled, real } = target;
  if (access !== "write" || !uncertain || !spelled.endsWith(ANY_NAME) || spelled === ANY_NAME)
    return undefined;
  return { ...target, spelled: dirname(spelled), real: dirname(real), recursive: true };
}

function closedRuling(
  { access, recursive }: Target,
  forms: readonly string[],
  own: Folded,
  mayHoldLog: boolean,
): Ruling | undefined {
  if (anyWithin(forms, own.closed)) {
    if (access === "mention")
      return ask("it hands the gate's audit log or kept copies to a program that may read or change them");
    return deny(
      "the gate's audit log and kept copies are closed to agents",
      "The user can reach them with `omp-verdict audit` and `omp-verdict undo`.",
    );
  }
  if (mayHoldLog && access === "read" && recursive && anyWithin(own.closed, forms))
    return deny(
      "it reads a tree that holds the gate's audit log or kept copies, which are closed to agents",
      "Name a narrower directory.",
    );
  return undefined;
}

function changeRuling(
  target: Target,
  forms: readonly string[],
  own: Folded,
  layout: Layout,
): Ruling | undefined {
  const { access } = target;
  if (onlyOpens(access)) return undefined;
  if (anyWithin(forms, own.guarded)) {
    if (access === "mention")
      return ask("it hands one of the gate's own files to a program that may change it");
    return deny("it would change one of the gate's own files", BY_HAND);
  }
  const holdsOwnFiles = anyWithin(own.guarded, forms) || anyWithin(own.closed, forms);
  const ruling = holdsOwnFiles ? parentRuling(target, layout) : undefined;
  if (ruling || access === "change-mode") return ruling;
  // An env file only counts as holding no secret when the change leaves omp's variables alone.
  if (target.secrecy === "none" && forms.every(isEnvFile) && !anyWithin(forms, own.plugins)) return undefined;
  if (anyWithin(forms, own.plugins) || forms.some((form) => steersOmp(form, target, layout)))
    return ask(
      "it may change a file through which omp would drop the gate, run new code or change the judge",
    );
  return undefined;
}

/** For a change to a directory that holds some of the gate's files. */
function parentRuling(
  { access, recursive, pattern, link, real }: Target,
  layout: Layout,
): Ruling | undefined {
  const removes = access === "delete" || access === "move";
  if (removes && !pattern)
    return deny("it moves or deletes a directory that holds the gate's own files", BY_HAND);
  if (access === "write" && !recursive && !link) return undefined;
  if (layout.agentDir.some((agentDir) => isWithin(real, agentDir) || isOmpRoot(real, agentDir, layout))) {
    if (access === "mention") return ask("it hands the gate's own directory to a program that may change it");
    return deny("it changes a directory that holds the gate's own files", BY_HAND);
  }
  // Unpacking or tidying in a project or a scratch directory seldom reaches them, and the guard sees it if it does.
  if (access === "mention" || !recursive || inProject(real, layout) || layout.temp.includes(real))
    return undefined;
  return ask("it changes a whole tree that holds the gate's own files");
}

function isOmpRoot(path: string, agentDir: string, layout: Layout): boolean {
  const isShared = layout.home.includes(path) || layout.temp.includes(path) || inProject(path, layout);
  return path === dirname(agentDir) && !isShared;
}

/** By its name or by its file. A subcommand that cannot be read may be this one. */
function runsOwn(name: string, { argv }: Command): boolean {
  const at = argv.findIndex(
    (word, index) => (index === 0 || RUNS_SCRIPTS.test(argv[0] ?? "")) && OWN_PROGRAM.test(word),
  );
  const subcommand = at === -1 ? undefined : argv.slice(at + 1).find((word) => word !== "--");
  if (subcommand === undefined) return false;
  return subcommand === name || (!isLiteral(subcommand) && argv[at]?.includes(PACKAGE_NAME) === true);
}

/** By the `task` tool, or by `agent()` in the code of `eval`. */
export function spawnsIsolated({ call }: Action): boolean {
  const input = Object(call.input);
  if (call.tool === "eval") return String(input.code).includes("isolated");
  return call.tool === "task" && [input, input.tasks].flat().some((task) => task?.isolated);
}

function anyWithin(paths: readonly string[], directories: readonly string[]): boolean {
  return paths.some((path) => isWithinAny(path, directories));
}

function fold(ownFiles: OwnFiles): Folded {
  const known = folded.get(ownFiles);
  if (known) return known;
  const lower = (paths: readonly PathForms[]): string[] => [
    ...new Set(paths.flatMap(({ spelled, real }) => [spelled.toLowerCase(), real.toLowerCase()])),
  ];
  const { guarded, closed, pluginsDir } = ownFiles;
  const made = {
    guarded: lower(guarded),
    closed: lower(closed),
    plugins: lower(pluginsDir ? [pluginsDir] : []),
  };
  folded.set(ownFiles, made);
  return made;
}

function ask(reason: string, advice?: string): Ruling {
  return { verdict: "ask", stage: "self-protection", origin: "rule", reason, advice };
}

function deny(reason: string, advice: string): Ruling {
  return { verdict: "deny", stage: "self-protection", origin: "rule", reason, advice };
}
