// The language of the tables in `programs/`. An entry says what a program does; it can never allow one.

import type { Access, Activity, FileDetails, PushOrder } from "../../effects/effects.ts";
import type { Declaration, ObjectionId } from "../../effects/objections.ts";
import type { Repository } from "../../workspace/repository.ts";

/** Keys hold one or more names, separated by spaces. */
export type ProgramTable = Readonly<Record<string, Program>>;

/**
 * Every word of a command must be accounted for: listed here, or looked at by `does`. Any other is vetted as an unknown
 * program's argument would be. An unlisted option also keeps the call from being contained, unless `openEnded` is set.
 */
export interface Program extends Traits {
  /** Options that take a value, and what is done with it. */
  readonly options?: Readonly<Record<string, Role>>;
  /** Options whose value is optional, and so only counts when attached: `-i.bak`, `--color=auto`. */
  readonly attached?: Readonly<Record<string, Role>>;
  /** Bare flags that have an effect of their own. */
  readonly flags?: Readonly<Record<string, Behaviour>>;
  /** Bare flags with no effect, as in `"-ab --long"`. One that `does` asks about need not be listed. */
  readonly switches?: string;
  /** What is done with each operand. In a list, by position, the last role repeats. */
  readonly operands?: Role | readonly Role[];
  /** Chosen by the first operand. One inherits the options, the `syntax` and the `Traits` of its parent. */
  readonly subcommands?: ProgramTable;
  /** Stands in for a subcommand that is not listed. Default: it is treated like an unknown program. */
  readonly otherwise?: Program;
  /** Whatever the fields above cannot say. With `subcommands`, it runs only when none is given. */
  readonly does?: Behaviour;
  /**
   * `posix` (default): `-abc` is three options. `gnu`: the same, and long options may be abbreviated.
   * `words`: `-abc` is one option, as in Go programs. `raw`: every argument is an operand, and `options`
   * only names the long ones whose values `does` reads.
   */
  readonly syntax?: "posix" | "gnu" | "words" | "raw";
  /** Options end at the first operand, as with wrappers and interpreters. */
  readonly optionsFirst?: boolean;
  /** No option makes it write or start anything, so arguments computed at run time are no concern. */
  readonly inert?: boolean;
  /** It only reports, so a computed value or operand is no concern as long as it cannot become an option. */
  readonly onlyReports?: boolean;
}

export interface Traits {
  /** Its options are too many to list. An unlisted one passes unless its name or its value says that it does more. */
  readonly openEnded?: boolean;
  readonly usesNetwork?: boolean;
  /** It may run the project's code, as in a manifest or a plugin, or rewrite files that the command does not name. */
  readonly runsProjectCode?: boolean;
  /** It only reads or rewrites the project's code, and loads no plugin or configuration that is code. */
  readonly executesNothing?: boolean;
}

export type Behaviour = (run: Invocation) => void;

export type Role =
  | Access
  /** A setting with no effect of its own. */
  | "value"
  /** Prose or a pattern: no effect, and kept from the triage model. */
  | "text"
  /** A directory that the program changes to before it does anything else. */
  | "cwd"
  /** A shell command that the program starts. */
  | "shell"
  | ((run: Invocation, value: string) => void);

/** How a started command differs from the one that starts it. */
export interface Launch {
  readonly cwd?: string;
  /** Assignments, as `NAME=value`. */
  readonly env?: readonly string[];
  readonly stdin?: string;
  /** For shell text and script files: `$1`, `$2` and so on. */
  readonly args?: readonly string[];
  /** The shell starts as if with `set -e`. */
  readonly errexit?: boolean;
}

/** One run of a program: what it was given, and the means to record what it does. Text may hold markers. */
export interface Invocation {
  /** The program and its subcommands so far: `git stash drop`. */
  readonly name: string;
  /** The arguments after `name`, as they came. */
  readonly args: readonly string[];
  readonly operands: readonly string[];
  /** How many operands stand before a `--`, if there is one. */
  readonly dashesAt: number | undefined;
  readonly cwd: string;
  /** What is piped or redirected in; undefined when nothing is. */
  readonly stdin: string | undefined;
  readonly workspace: WorkspaceFacts;
  /** Whether `pip` and `python` are sure to be those of a virtual environment in the project. */
  readonly inVirtualEnvironment: boolean;
  /** Whether no step before it or beside it can have made or changed a file, so that the disk shows what it will find. */
  readonly seesFilesAsTheyAre: boolean;
  /** What the commands that it has started so far print. */
  readonly startedOutput: string;

  /** Whether any of these options, separated by spaces, was given, here or to a parent command. */
  has(options: string): boolean;
  /** The last value given to any of these options. */
  value(options: string): string | undefined;
  values(options: string): string[];
  /** The absolute form of a path, from the current directory. */
  resolve(path: string): string;

  /** Whether a path lies in the project, as spelled and as it resolves. */
  inProject(path: string): boolean;
  /** Whether the call has set this variable, so that the program may find it in its environment. */
  hasVariable(name: string): boolean;

  /** Records an access to a path. `-`, the empty string and the standard streams are passed over. */
  touches(access: Access, path: string, details?: FileDetails): void;
  /** Does with a value what a role in the table would. */
  treats(value: string, role: Role): void;
  /** Objects to the call. A phrase, which follows `name`, replaces the objection's general reason. */
  raise(id: ObjectionId, phrase?: string): void;
  notes(activity: Activity): void;
  /** Records that it goes beyond the project. The phrase follows `name`: "changes a remote". */
  reaches(phrase: string): void;
  /** Records that it is not understood. The phrase follows `name`: "takes its script from a variable". */
  unknown(phrase: string): void;
  /** Records an install that goes beyond the project unless these files are as the team committed them. */
  installsDeclared(declaration: Declaration): void;
  /** Records a web request. With a phrase, it objects that the request goes to another machine. */
  requests(address: string, phrase?: string): void;
  /** Records a push, and objects to it. */
  pushes(order: Omit<PushOrder, "cwd">): void;
  /** Leaves it to the triage model, as an unknown program is. `definitions` are the files that say what it does. */
  unfamiliar(...definitions: string[]): void;
  /** Records its standard output, for substitutions and pipes. The default is UNKNOWN, or FETCHED if its input was. */
  prints(text: string): void;

  /** It is only a wrapper around this command: `timeout`, `nice`, `xargs`. */
  wraps(argv: readonly string[], launch?: Launch): void;
  /** It is only a wrapper around this shell text: `sh -c`. */
  wrapsShell(source: string, launch?: Launch): void;
  /** Besides its own work it starts a command that the caller wrote: `find -exec`. */
  starts(argv: readonly string[], launch?: Launch): void;
  startsShell(source: string, launch?: Launch): void;
  /** It runs this as its work, so allowing it allows that: `uv run pytest`. */
  delegates(argv: readonly string[], launch?: Launch): void;
  /** The same for shell text, such as the body of a task. `definedIn` is the file that it was read from. */
  delegatesShell(source: string, launch?: Launch, definedIn?: string): void;
  /** It runs a file: followed if it is `shell`, and otherwise only shown to the judge. */
  runsFile(path: string, language: "shell" | "other", launch?: Launch): void;
  /** It runs code in another language, given inline or on standard input. */
  runsCode(code: string): void;
  /** The text of a file that decides what runs. Undefined when missing or too large; a pending one is also recorded as unknown. */
  readDefinition(path: string): string | undefined;
}

/** What a table may ask about the disk. Paths are absolute. */
export interface WorkspaceFacts {
  readonly home: string;
  readonly temp: string;
  kindOf(path: string): "file" | "directory" | undefined;
  /** The nearest file or directory of this name, in `directory` or above it. */
  findUp(directory: string, name: string): string | undefined;
  /** The existing paths that a glob without `**` matches. Undefined when there are too many. */
  matching(pattern: string): string[] | undefined;
  /** The git repository around a directory, read from its files. */
  repository(directory: string): Repository | undefined;
}
