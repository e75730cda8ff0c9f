import type { Staging } from "../workspace/git-additions.ts";
import type { GitStep } from "../workspace/git-losses.ts";
import type { Patch } from "../workspace/git-patches.ts";
import type { Objection } from "./objections.ts";

export interface Attributed {
  /** The same for all that one command written in the call does, its scripts included. Unset for the shell's own doings. */
  readonly part?: number;
}

/** A simple command that would run. */
export interface Command extends Attributed {
  /** The program's bare name and its arguments, expanded. */
  readonly argv: readonly string[];
  /** `argv` as one line of shell. */
  readonly line: string;
  /** The line with its prose (messages, search patterns) elided. */
  readonly outline: string;
  /** As it was typed, without assignments and redirects. */
  readonly written: string;
  readonly cwd: string;
  /**
   * `direct`: written in the call. `wrapper`: only there to start another command, as `timeout` is.
   * `indirect`: started by a direct one, as the lines of a script or a package task are.
   */
  readonly role: "direct" | "wrapper" | "indirect";
  /** An unknown program, or a task whose body cannot be read. */
  readonly unfamiliar: boolean;
  /** An argument or its standard input is only known at run time. */
  readonly isFed: boolean;
  readonly activities: readonly Activity[];
  /** The argument that an interpreter runs as its script. */
  readonly script?: string;
}

export function isGitOrForge({ argv }: Command): boolean {
  return /^(git|gh|glab)$/.test(argv[0] ?? "");
}

export function isGit({ argv }: Pick<Command, "argv">): boolean {
  return argv[0] === "git";
}

/** From the verb on. */
export function gitWords({ argv }: Command): readonly string[] {
  const verb = argv.findIndex(
    (word, at) => at > 0 && !word.startsWith("-") && !/^-[cC]$/.test(argv[at - 1] ?? ""),
  );
  return verb === -1 ? [] : argv.slice(verb);
}

export type Access =
  /** Looks at the entry without opening it: `stat`, `test -f`, `ls`. */
  | "name"
  /** Works with it, showing nothing of it: `ssh -i`, `--env-file`. */
  | "use"
  /** Opens it and shows only facts about it: `wc`, `sha256sum`, `grep -l`. */
  | "probe"
  /** Prints, copies or sends what it holds. */
  | "read"
  /** Makes it, or replaces what it holds. With `keeps`, it only changes it. */
  | "write"
  | "delete"
  /** Takes it away from here, to `to`. */
  | "move"
  /** Changes its mode, owner or attributes. */
  | "change-mode"
  /** Hands it to a program that may do any of these. */
  | "mention";

/** Whether the access opens a file and leaves it as it is. */
export function onlyOpens(access: string): boolean {
  return access === "read" || access === "use" || access === "probe";
}

/** A mention counts, since what a program does with the file is unknown. */
export function mayChange({ access }: { readonly access: string }): boolean {
  return access !== "name" && !onlyOpens(access);
}

export function removesOrLocks(access: Access): access is "delete" | "move" | "change-mode" {
  return access === "delete" || access === "move" || access === "change-mode";
}

export function replaces({ access, keeps, directory }: FileEffect): boolean {
  return access === "write" && !keeps && directory === undefined;
}

/** Which files of a tree a command opens, and what a search does with their lines. */
export interface Search {
  /** Only a search has one. A secret file's `lines` can be taken out of the result, unless they are `altered` first. */
  readonly output?: "lines" | "altered";
  /** Globs on the file's name. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** It passes over what git ignores, which is taken to include dependencies and caches. */
  readonly skipsIgnored?: boolean;
  readonly skipsHidden?: boolean;
  /** It does not enter the links to directories that it comes across. */
  readonly skipsLinks?: boolean;
}

export interface FileDetails {
  /** Everything beneath a directory is affected too. */
  readonly recursive?: boolean;
  /** Narrows a recursive read. */
  readonly search?: Search;
  /** Where a move ends. */
  readonly to?: string;
  /** The write makes a link to this path. */
  readonly linkTo?: string;
  /** The write makes a copy of this path. */
  readonly copyOf?: string;
  /** What the write leaves in the file, so that running it later can be followed. */
  readonly content?: string;
  /** The write is to another agent's settings, and omp would read the same from them afterwards. */
  readonly unreadByOmp?: boolean;
  /** The write leaves a program that is compiled from the project's own sources. */
  readonly isBuilt?: boolean;
  /** What it holds is run as code. */
  readonly isLoaded?: boolean;
  /** The path is no glob, whatever characters it holds. */
  readonly literal?: boolean;
  /** The write is sure to leave a directory. */
  readonly directory?: boolean;
  /** The write keeps what the file holds, as an edit, an append and `touch` do. */
  readonly keeps?: boolean;
  /** The write is a formatter's or a linter's, and adds nothing of the agent's. */
  readonly tidies?: boolean;
  /** The write leaves next to nothing, so it loses as much as a deletion would. */
  readonly blanks?: boolean;
  /** The write puts back the version that git has staged, so even changes that the agent has read are lost. */
  readonly restores?: boolean;
  /** The deletion is only a precaution, and the file is not there. */
  readonly isAbsent?: boolean;
  /** The write only starts once the command has read all of its input. It is then an edit, unless `keeps` says not. */
  readonly waitsForInput?: boolean;
  /** The write leaves what this command prints, which is not known beforehand. */
  readonly outputOf?: string;
  /** The read is of a version that git holds, and not of the file. */
  readonly fromHistory?: boolean;
  /** The read may show earlier versions of the file too. */
  readonly withHistory?: boolean;
  /** What a git command that is run in this directory puts into a commit. */
  readonly staging?: Staging;
  /** The files that a git command prints when it is run in this directory. */
  readonly patch?: Patch;
  /** What a git command that is given this directory does to uncommitted work. */
  readonly git?: GitStep;
}

export interface FileEffect extends FileDetails, Attributed {
  readonly access: Access;
  /** Absolute, unless it starts with a marker. It may hold `..`, globs and markers. */
  readonly path: string;
  /** The shell itself does it, by a redirect, so a rule that allows the command does not cover it. */
  readonly byShell?: boolean;
  /** The write replaces a file that its own command has yet to read. */
  readonly destroysInput?: boolean;
  /** The git steps that have succeeded if this one runs. */
  readonly follows?: readonly GitStep[];
  /** What the tree holds by the time of this git step cannot be told from the effects before it. */
  readonly isUnforeseeable?: boolean;
}

/** What a call does that is no reason to stop it, but that later steps must know of. */
export type Activity =
  /** In the widest sense: git and a formatter count, since they too change files that they do not name. */
  | "runs-project-code"
  /** In the narrow sense: what is in the project's files, as in a test or a plugin, may be executed. */
  | "executes-code"
  | "uses-network";

/** A script or task definition that would run, as it is on disk. */
export interface Script {
  readonly path: string;
  readonly body: string;
}

export interface WebRequest extends Attributed {
  /** As it was given, so perhaps without a scheme. */
  readonly address: string;
}

/** A push as it was asked for. What it updates also depends on the repository. */
export interface PushOrder extends Attributed {
  readonly cwd: string;
  /** A name or an address. */
  readonly remote?: string;
  readonly refspecs: readonly string[];
  /** What it pushes besides its refspecs. Unset, and with none of those, git's settings decide. */
  readonly also?: "tags" | "anything";
  /** It also pushes the annotated tags of its commits. */
  readonly followsTags?: boolean;
  readonly isDryRun?: boolean;
  readonly hasLease?: boolean;
  /** It is given another repository or other settings than those at `cwd`. */
  readonly isRedirected?: boolean;
  /** It goes to the pull request that this local branch was checked out from. */
  readonly pullRequestOf?: string;
  /** The last command that can run before it. Null when any can, as in a loop. */
  readonly after?: Command | null;
  /** The git commands that have succeeded if it runs. */
  readonly follows?: readonly Command[];
}

/** What an analysis collects. */
export interface Effects {
  /** Every whole shell string in the call. */
  readonly sources: string[];
  readonly commands: Command[];
  readonly files: FileEffect[];
  readonly objections: Objection[];
  readonly activities: Set<Activity>;
  readonly scripts: Script[];
  readonly requests: WebRequest[];
  readonly pushes: PushOrder[];
}

export function noEffects(): Effects {
  return {
    sources: [],
    commands: [],
    files: [],
    objections: [],
    activities: new Set(),
    scripts: [],
    requests: [],
    pushes: [],
  };
}

/** The shell text that runs exactly these words. */
export function shellLine(argv: readonly string[]): string {
  return argv
    .map((word) => (/^[\w./:@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
