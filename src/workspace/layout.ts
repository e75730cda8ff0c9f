import { relative, resolve } from "node:path";
import { isWithin, isWithinAny, relativeToAny } from "./paths.ts";
import { realPath } from "./real-path.ts";
import { checkoutsOf, type Repository } from "./repository.ts";

/** The directories that give a path its meaning. Each is listed in every form that it has, spelled and real. */
export interface Layout {
  /** The calling agent's working directory. */
  readonly cwd: string;
  /**
   * The working directory, then the same one in the repository's other worktrees. Empty when it is home, above it, or a
   * system directory.
   */
  readonly project: readonly string[];
  readonly home: readonly string[];
  readonly temp: readonly string[];
  /** macOS's per-user temp tree, which lies under /var and yet is no system directory. */
  readonly userTemp: readonly string[];
  readonly agentDir: readonly string[];
  /** The root of the repository's main checkout, or `cwd` outside a repository. Grants belong to it. */
  readonly repository: string;
  /** `cwd`, relative to the root of its own checkout. */
  readonly directory: string;
}

export interface Machine {
  readonly home: string;
  readonly temp: string;
  readonly agentDir: string;
}

const SYSTEM_DIRECTORY =
  /^(\/private)?\/(|bin|boot|dev|etc|home|lib\w*|media|mnt|nix|opt|proc|root|run|sbin|snap|srv|sys|tmp|Applications|Library|System|Users|Volumes|Windows|Program Files|private|usr(\/local)?(\/(s?bin|lib\w*|share|include|etc))?|var(\/(lib|log|run|spool|db|cache|tmp|folders))?)$/i;
const SYSTEM_TREE = /^(\/private)?\/(etc|boot|dev|proc|sys|System)\//i;
const ANYONES_HOME = /^\/(root|(var\/)?home\/[^/]+|Users\/[^/]+)(?=\/|$)/i;
const MACOS_USER_TEMP = /^(\/private)?\/var\/folders\/[^/]+\/[^/]+/;

export function isSystemDirectory(path: string): boolean {
  return SYSTEM_DIRECTORY.test(path);
}

/** The path from the home directory that holds it, be that the user's or someone else's. */
export function relativeToHome(path: string, layout: Pick<Layout, "home">): string | undefined {
  const other = ANYONES_HOME.exec(path)?.[0];
  return relativeToAny(path, other ? [...layout.home, other] : layout.home);
}

/** A path in the agent directory as it would be in omp's usual place, wherever the user keeps that. */
export function asInOmpRoot(path: string, layout: Layout): string {
  const inner = relativeToAny(path, layout.agentDir);
  return inner === undefined ? path : `/.omp/agent/${inner}`;
}

export function inProject(path: string, layout: Layout): boolean {
  return isWithinAny(path, layout.project);
}

/** Whether a path is scratch space. A part of the temp directory that holds a home or the project is not. */
export function inTemp(path: string, layout: Layout): boolean {
  const temp = layout.temp.find((directory) => isWithin(path, directory));
  if (temp === undefined) return false;
  const end = path.indexOf("/", temp.length + 1);
  const entry = end === -1 ? path : path.slice(0, end);
  return ![...layout.project, ...layout.home].some((kept) => isWithin(kept, entry));
}

export function layOut(cwd: string, machine: Machine, repository: Repository | undefined): Layout {
  const home = formsOf(machine.home);
  const directory = repository ? relative(repository.root, cwd) : "";
  const here = asProject(cwd, home);
  const elsewhere = (repository && here.length > 0 ? checkoutsOf(repository) : [])
    .flatMap((root) => asProject(resolve(root, directory), home))
    .filter((form) => !isWithinAny(form, here));
  const temp = formsOf(machine.temp);
  const userTemp = temp.every((form) => MACOS_USER_TEMP.test(form))
    ? temp.flatMap(withAndWithoutPrivate)
    : [];
  // A project's .env can set TMPDIR, so it must not be able to declare just any directory disposable.
  const namedTemp = temp.every((form) => /\/\.?te?mp(dir)?$/i.test(form)) ? temp : [];
  return {
    cwd,
    project: [...here, ...elsewhere],
    home,
    temp: [...new Set([...userTemp, ...namedTemp, "/tmp", "/private/tmp"])],
    userTemp,
    agentDir: formsOf(machine.agentDir),
    repository: repository?.origin ?? realPath(cwd),
    directory,
  };
}

/** Its forms, or none if it cannot be a project. */
function asProject(directory: string, home: readonly string[]): string[] {
  const forms = formsOf(directory);
  const isProject = forms.every(
    (form) =>
      !isSystemDirectory(form) &&
      !SYSTEM_TREE.test(form) &&
      relativeToHome(form, { home }) !== "" &&
      !home.some((each) => isWithin(each, form)),
  );
  return isProject ? forms : [];
}

function formsOf(path: string): string[] {
  return [...new Set([resolve(path), realPath(resolve(path))])];
}

function withAndWithoutPrivate(path: string): string[] {
  const bare = path.replace(/^\/private/, "");
  return [bare, `/private${bare}`];
}
