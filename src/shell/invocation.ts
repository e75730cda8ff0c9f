import { basename, normalize } from "node:path";
import { recordCode } from "../code/inline-code.ts";
import {
  type Access,
  type Activity,
  type FileDetails,
  type FileEffect,
  isGit,
  type PushOrder,
} from "../effects/effects.ts";
import { FETCHED, isLiteral, isUnbounded, obscure, UNKNOWN } from "../effects/markers.ts";
import { type Declaration, type ObjectionId, objection } from "../effects/objections.ts";
import { markOwnInputs } from "../effects/ordering.ts";
import { resolvePath } from "../effects/recorder.ts";
import { ArgumentView } from "../programs/language/argument-view.ts";
import type { Arguments } from "../programs/language/arguments.ts";
import type { Invocation, Launch, Role, WorkspaceFacts } from "../programs/language/program.ts";
import { runsEntryPoint } from "../programs/own-program.ts";
import { CHARACTERS_PER_EFFORT, exert } from "../workspace/effort.ts";
import { inProject } from "../workspace/layout.ts";
import { realPath } from "../workspace/real-path.ts";
import { CallFacts } from "./call-facts.ts";
import { isNeverWritten } from "./conditions.ts";
import { directoriesNamed } from "./directories.ts";
import { noteAssignment } from "./environment.ts";
import { type Frame, isOutOfOrder, Output, shared } from "./frame.ts";
import { runsPlainCode } from "./plain-code.ts";
import { forget, type Scope, setVariable } from "./scope.ts";
import {
  CHECK_SCRIPT,
  isSettled,
  keepScript,
  readDefinition,
  readScript,
  runFile,
  runInNewShell,
  runsSelfContained,
  VIRTUAL_ENVIRONMENT,
} from "./scripts.ts";

/** Their code is read as Python is, and any other language's as JavaScript. */
const HAS_HASH_COMMENTS = /^(i?py|ruby|irb|rake|perl|R|julia|elixir|tclsh|expect|nix|p(ower)?w?sh)/;

/** In a package manager's environment, these can choose a manifest, a registry, a check or a place to install in. */
const PACKAGE_SETTING =
  /^(GO(?!OS$|ARCH$)|P?NPM_|YARN_|BUN|COREPACK_|DENO_|UV_|PIP|POETRY_|PDM_|PIXI_|CONDA_|CARGO_(?!TERM_)|GEM_|COMPOSER|NUGET_|RESTORE|MSBUILD|HEX_|MIX_(?!ENV$)|PUB_|SSL_|PREFIX$|VIRTUAL_ENV$)/i;
const CHANGES_TREE =
  /^(checkout|switch|restore|reset|stash|apply|am|merge|pull|rebase|cherry-pick|revert|bisect)$/;

/** What a table entry is handed. Its methods are documented on `Invocation`. */
export class ProgramRun extends ArgumentView implements Invocation {
  readonly stdin: string | undefined;
  readonly workspace: WorkspaceFacts;
  cwd: string;

  /** Set when it is left to the model: the files that say what it does. */
  definitions: readonly string[] | undefined;
  /** It is one of the project's own checks and has no reach, so the model takes it as it would a known tool. */
  isCheck = false;
  prose: Set<string> | undefined;
  /** The last file that it runs. Any earlier one is a preload. */
  script: string | undefined;
  /** Its arguments before the command that it wraps. */
  wrapperWords: readonly string[] = [];

  readonly activities: Activity[] = [];
  hasObjected = false;
  startsOthers = false;
  readonly #executesNothing: boolean;
  readonly #scope: Scope;
  readonly #frame: Frame;
  readonly #startedOutput = new Output();
  /** Where its own effects are in the list, without those of the commands that it starts. */
  readonly #own: number[] = [];
  #printed: string | undefined;
  #readDownload = false;
  #wraps = false;
  #touchesFiles = false;

  constructor(parsed: Arguments, scope: Scope, frame: Frame) {
    super(parsed);
    this.stdin = frame.stdin;
    this.workspace = new CallFacts(frame.recorder);
    this.cwd = scope.cwd;
    this.#executesNothing = parsed.executesNothing === true;
    this.#scope = scope;
    this.#frame = frame;
  }

  /** Its standard output, once the entry has run. */
  get output(): string {
    if (this.#readDownload) return FETCHED;
    return this.#printed ?? obscure(`${this.stdin}${this.#startedOutput.text}${this.parsed.args.join()}`);
  }

  get startedOutput(): string {
    return this.#startedOutput.text;
  }

  get inVirtualEnvironment(): boolean {
    const [directory = UNKNOWN] = this.#scope.variables.get(VIRTUAL_ENVIRONMENT)?.elements ?? [];
    return (
      isLiteral(directory) &&
      this.inProject(directory) &&
      this.workspace.kindOf(`${directory}/bin/pip`) === "file"
    );
  }

  get seesFilesAsTheyAre(): boolean {
    return !isOutOfOrder(this.#frame) && !this.#frame.recorder.mayHaveMadeFiles;
  }

  /** It starts another command and does nothing else. */
  get isWrapper(): boolean {
    return this.#wraps && !this.#touchesFiles && !this.hasObjected;
  }

  resolve(path: string): string {
    return resolvePath(path, this.cwd);
  }

  inProject(path: string): boolean {
    const { workspace, projectCwd } = this.#frame.recorder;
    const layout = workspace.layout(projectCwd);
    return [normalize, realPath].every((form) => inProject(form(this.resolve(path)), layout));
  }

  hasVariable(name: string): boolean {
    return this.#scope.variables.has(name);
  }

  touches(access: Access, path: string, details?: FileDetails): void {
    const { recorder } = this.#frame;
    this.#touchesFiles ||= access !== "name";
    if (access === "write" && isNeverWritten(this.resolve(path), this.#scope)) return;
    // Only a download, which has an objection already, or a process substitution can have left fetched text in a file.
    const mayBeFetched = access === "read" && recorder.effects.objections.length > 0;
    this.#readDownload ||= mayBeFetched && recorder.contentOf(this.resolve(path)).includes(FETCHED);
    const isFromNull = access === "write" && this.parsed.operands[0] === "/dev/null";
    // A script's path cannot be spelled out in the call, and the judge is shown how the script arrives at it.
    const isScripted =
      access === "delete" && details?.recursive && this.#frame.isOnDisk && isUnbounded(this.resolve(path));
    if (isScripted) this.raise("uncertain-path", "recursively deletes a path that is only known at run time");
    const { files } = recorder.effects;
    const first = files.length;
    const amended = {
      ...details,
      ...(isFromNull && { blanks: true }),
      ...(isScripted && { recursive: false }),
    };
    recorder.touch(access, path, this.cwd, this.#settled(amended));
    if (files.length > first) this.#own.push(first);
  }

  /** To be called once the entry has run. */
  markOwnInputs(): void {
    const { files } = this.#frame.recorder.effects;
    markOwnInputs(files, this.#own, () => this.#own.flatMap((index) => files[index] ?? []));
  }

  treats(value: string, role: Role): void {
    if (typeof role === "function") role(this, value);
    else if (role === "text") this.prose = (this.prose ?? new Set()).add(value);
    else if (role === "shell") this.startsShell(value);
    else if (role === "cwd") {
      this.touches("name", value);
      const [directory = ""] = directoriesNamed(this.resolve(value), 1, this.#frame.recorder);
      this.cwd = value.includes("..") ? directory : normalize(directory);
    } else if (role !== "value") this.touches(role, value);
  }

  raise(id: ObjectionId, phrase?: string): void {
    this.hasObjected = true;
    this.#frame.recorder.raise(id, phrase && `${this.name} ${phrase}`);
  }

  reaches(phrase: string): void {
    this.raise("leaves-project", phrase);
  }

  unknown(phrase: string): void {
    this.raise("not-understood", phrase);
  }

  installsDeclared(declaration: Declaration): void {
    const { effects, workspace } = this.#frame.recorder;
    const { variables, overflowed } = this.#scope;
    const isSteered = overflowed || variables.keys().some((name) => PACKAGE_SETTING.test(name));
    const followsGit = [effects, ...workspace.ledger.pendingCalls()].some(({ commands }) =>
      commands.some((command) => isGit(command) && command.argv.some((word) => CHANGES_TREE.test(word))),
    );
    this.#frame.recorder.spend(effects.commands.length / 20);
    const unless = isSteered || followsGit ? undefined : declaration;
    effects.objections.push({
      ...objection("leaves-project", `${this.name} installs or fetches code`),
      unless,
      part: this.#frame.recorder.part,
    });
  }

  notes(activity: Activity): void {
    this.activities.push(activity);
    this.#frame.recorder.effects.activities.add(activity);
    if (activity === "runs-project-code" && !this.#executesNothing) this.notes("executes-code");
    this.#frame.recorder.ranCode ||= activity === "runs-project-code" && !/^git( |$)/.test(this.name);
  }

  // A rule for a host or a branch sets these two objections aside, so neither may hide one to an unlisted option.
  requests(address: string, phrase?: string): void {
    const { recorder } = this.#frame;
    recorder.effects.requests.push({ address, part: recorder.part });
    if (phrase) recorder.raise("reads-url", `${this.name} ${phrase}`);
  }

  pushes(order: Omit<PushOrder, "cwd">): void {
    const { recorder, loopExits, concurrent, conditional } = this.#frame;
    const hasNoOrder = loopExits !== undefined || (concurrent && conditional);
    const after = hasNoOrder ? null : recorder.effects.commands.at(-1);
    recorder.effects.pushes.push({ ...order, cwd: this.cwd, after, part: recorder.part });
    recorder.raise("pushes", `${this.name} changes a remote`);
  }

  unfamiliar(...definitions: string[]): void {
    this.#frame.recorder.ranCode = true;
    this.definitions = [...(this.definitions ?? []), ...definitions.map((path) => this.resolve(path))];
  }

  prints(text: string): void {
    this.#printed = text;
  }

  wraps(argv: readonly string[], launch?: Launch): void {
    this.#wraps ||= argv.length > 0;
    this.wrapperWords = this.args.slice(0, Math.max(0, this.args.indexOf(argv[0] ?? "")));
    this.#start(argv, launch, this.#frame.role);
  }

  wrapsShell(source: string, launch?: Launch): void {
    this.#wraps = true;
    this.startsShell(source, launch);
  }

  starts(argv: readonly string[], launch?: Launch): void {
    this.#start(argv, launch, this.#frame.role);
  }

  startsShell(source: string, launch?: Launch): void {
    this.#startShell(source, launch, this.#frame.role);
  }

  delegates(argv: readonly string[], launch?: Launch): void {
    this.#start(argv, launch, "indirect");
  }

  delegatesShell(source: string, launch?: Launch, definedIn?: string): void {
    const { recorder } = this.#frame;
    if (definedIn) keepScript(this.resolve(definedIn), source, recorder);
    this.#startShell(
      source,
      launch,
      "indirect",
      definedIn ? !recorder.isPending(this.resolve(definedIn)) : undefined,
    );
  }

  runsFile(path: string, language: "shell" | "other", launch?: Launch): void {
    this.script = path;
    if (language === "other" && runsSelfContained(path, this.cwd, this.#frame.recorder)) {
      this.isCheck =
        CHECK_SCRIPT.test(basename(path)) &&
        this.inProject(path) &&
        isSettled(this.resolve(path), this.#frame.recorder);
      this.unfamiliar();
      return;
    }
    if (language === "other" && runsEntryPoint(this, path)) {
      readScript(path, this.cwd, this.#frame);
      return;
    }
    runFile(
      path,
      language,
      launch?.args ?? [],
      this.#scopeFor(launch),
      this.#frameFor(launch, this.#frame.role),
    );
  }

  runsCode(code: string): void {
    if (code.trimStart().startsWith(FETCHED)) this.raise("runs-download");
    exert(code.length / CHARACTERS_PER_EFFORT);
    const language = HAS_HASH_COMMENTS.test(this.name) ? "python" : "javascript";
    if (runsPlainCode(this, code)) return;
    this.unknown("runs inline code");
    this.notes("executes-code");
    const startShell = (source: string): void => this.delegatesShell(source, { stdin: UNKNOWN });
    const { recorder } = this.#frame;
    const earlier = recorder.effects.objections.length;
    recordCode(code, language, { recorder, cwd: this.cwd, startShell });
    // A rule that allows the interpreter covers the shell text in its code too.
    recorder.attribute(earlier, { byShell: false });
  }

  readDefinition(path: string): string | undefined {
    return readDefinition(this.resolve(path), this.#frame.recorder);
  }

  #settled(details: FileDetails | undefined): Omit<FileEffect, "access" | "path"> | undefined {
    if (!details) return undefined;
    if (details.git) {
      const { recorder } = this.#frame;
      return {
        ...details,
        isUnforeseeable:
          isOutOfOrder(this.#frame) || recorder.ranCode || recorder.effects.objections.length > 0,
      };
    }
    const { to, linkTo, copyOf, directory } = details;
    if ((to ?? linkTo ?? copyOf ?? directory) === undefined) return details;
    return {
      ...details,
      to: to && this.resolve(to),
      linkTo: linkTo && this.resolve(linkTo),
      copyOf: copyOf && this.resolve(copyOf),
      directory: directory && !this.#frame.conditional,
    };
  }

  #start(argv: readonly string[], launch: Launch | undefined, role: Frame["role"]): void {
    // A program in between may clear or change the environment, as `env -i` and `sudo` do.
    const scope = this.#scopeFor(
      launch,
      // `python -m pip` is still the same Python.
      /^python/.test(this.name) ? this.#scope : forget(this.#scope, () => true),
    );
    if (argv.length > 0) this.#frame.interpreter.program(argv, scope, this.#frameFor(launch, role));
  }

  #startShell(
    source: string,
    launch: Launch | undefined,
    role: Frame["role"],
    isOnDisk = this.#frame.isOnDisk,
  ): void {
    const frame = { ...this.#frameFor(launch, role), isOnDisk };
    const scope = setVariable(this.#scopeFor(launch), "0", { elements: [obscure("")], exported: true });
    // Text that came from standard input is not there to be read again.
    const stdin = source === frame.stdin ? undefined : shared(frame.stdin);
    runInNewShell(source, this.name, launch?.args ?? [], scope, { ...frame, stdin });
  }

  #scopeFor(launch: Launch | undefined, base = this.#scope): Scope {
    let scope: Scope = { ...base, cwd: launch?.cwd === undefined ? this.cwd : this.resolve(launch.cwd) };
    for (const assignment of launch?.env ?? []) {
      const [name = "", value = ""] = assignment.split(/=(.*)/s);
      noteAssignment(name, value, true, scope, this.#frame);
      scope = setVariable(scope, name, { elements: [value], exported: true });
    }
    return scope;
  }

  #frameFor(launch: Launch | undefined, role: Frame["role"]): Frame {
    this.startsOthers = true;
    const stdin = launch?.stdin ?? this.stdin;
    return { ...this.#frame, role, stdin, stdout: this.#startedOutput, errexit: launch?.errexit };
  }
}
