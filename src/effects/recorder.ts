import { normalize } from "node:path";
import { exert } from "../workspace/effort.ts";
import { MAX_PATH_LENGTH } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { EarlierWrites } from "./earlier-writes.ts";
import { type Access, type Effects, type FileEffect, mayChange, removesOrLocks } from "./effects.ts";
import { display, isUnbounded, UNKNOWN } from "./markers.ts";
import { type Objection, type ObjectionId, objection } from "./objections.ts";

/** The work allowed to any input, in commands. Each parsed character adds to it, so honest input never runs out. */
const BASE_BUDGET = 30_000;
const PRECISE_WORK = 5000;
const CHARACTERS_PER_COMMAND = 200;
/** Following a path longer than this counts as work. */
const USUAL_PATH_LENGTH = 256;
export const STANDARD_INPUT = /^(-|\/dev\/(stdin|fd\/0))$/;
const STREAM = /^(-|\/dev\/(null|zero|u?random|std(in|out|err)|tty|fd\/\d+))?$/;
/** Writing to one of these opens again whichever file the descriptor was reading. */
const REOPENS = /^\/dev\/(stdin|fd\/(?![12]$)\d{1,3})$/;

/** No two written commands share a number, even when the effects of several analyses are put together. */
let lastPart = 0;

/** Ends an analysis that would take more than linear time. */
export class TooComplex extends Error {}

export function resolvePath(path: string, cwd: string): string {
  const absolute = path.startsWith("/") || isUnbounded(path.charAt(0)) ? path : `${cwd}/${path}`;
  return absolute.length > MAX_PATH_LENGTH ? absolute.slice(0, MAX_PATH_LENGTH) + UNKNOWN : absolute;
}

/** Collects the effects of one call, and remembers what its earlier commands have written. */
export class Recorder {
  readonly effects: Effects;
  readonly workspace: Workspace;
  /** The agent's working directory, wherever the commands go from there. */
  readonly projectCwd: string;
  /** Analyses that must wait until the rest is done. */
  readonly deferred = new Map<object, () => void>();
  /** How many commands so far could cut a list short: `exit`, `return`, `break`. */
  exits = 0;
  /** Whether a command so far could have taken a directory away, or closed it. */
  removes = false;
  /** Whether a program other than git has run code that may write any file. */
  ranCode = false;
  readonly writes: EarlierWrites;
  /** The files that have been taken to say what runs. */
  readonly definitions: string[] = [];
  /** The written command whose effects are being recorded. */
  part: number | undefined;
  readonly #budget: { left: number; spent: number };

  constructor(
    effects: Effects,
    workspace: Workspace,
    projectCwd: string,
    budget = { left: BASE_BUDGET, spent: 0 },
  ) {
    this.effects = effects;
    this.workspace = workspace;
    this.projectCwd = projectCwd;
    this.#budget = budget;
    this.writes = new EarlierWrites(effects.files, (work) => this.spend(work));
  }

  /** A recorder for a what-if, which draws on the same budget. */
  aside(effects: Effects): Recorder {
    return new Recorder(effects, this.workspace, this.projectCwd, this.#budget);
  }

  /** Records what `analyse` finds as the doing of one more written command, or of the shell itself. */
  within<Result>(doer: "command" | "shell", analyse: () => Result): Result {
    const outer = this.part;
    this.part = doer === "command" ? ++lastPart : undefined;
    try {
      return analyse();
    } finally {
      this.part = outer;
    }
  }

  /** Whether so much work has been done that precision must be given up to finish. */
  get isStrained(): boolean {
    return this.#budget.spent > PRECISE_WORK;
  }

  /** Whether an earlier command, or a call that has not ended, may have put something into a file. */
  get mayHaveMadeFiles(): boolean {
    const { files, objections } = this.effects;
    this.spend(files.length / 100);
    return (
      this.ranCode ||
      objections.length > 0 ||
      files.some((file) => mayChange(file) && file.access !== "delete") ||
      this.workspace.ledger.pendingCalls().length > 0
    );
  }

  addBudget(work: number): void {
    this.#budget.left += work;
  }

  spend(work: number): void {
    this.#budget.left -= work;
    this.#budget.spent += work;
    if (this.#budget.left < 0) throw new TooComplex();
    exert(work);
  }

  /** Text can double with each assignment, or be used again and again, so its length counts as work. */
  spendOn(texts: readonly string[]): void {
    this.spend(texts.reduce((sum, text) => sum + 4 + text.length, 0) / CHARACTERS_PER_COMMAND);
  }

  touch(access: Access, path: string, cwd: string, details?: Omit<FileEffect, "access" | "path">): void {
    if (STREAM.test(path)) {
      if (access === "write" && REOPENS.test(path))
        this.unknown(`${path} may lead to any file`, details?.byShell);
      return;
    }
    const absolute = resolvePath(path, cwd);
    this.effects.files.push({ ...details, access, path: absolute, part: this.part });
    this.removes ||= removesOrLocks(access);
    if (absolute.length > USUAL_PATH_LENGTH) this.spend(absolute.length / 10);
  }

  raise(id: ObjectionId, reason?: string, byShell = false): void {
    this.effects.objections.push({ ...objection(id, reason && display(reason)), byShell, part: this.part });
  }

  reach(reason: string, byShell = false): void {
    this.raise("leaves-project", reason, byShell);
  }

  unknown(reason: string, byShell = false): void {
    this.raise("not-understood", reason, byShell);
  }

  /** Says whose the objections are, from the one at `from` on. */
  attribute(from: number, origin: Pick<Objection, "byShell">): void {
    for (const each of this.effects.objections.splice(from))
      this.effects.objections.push({ ...each, ...origin });
  }

  /** What reading the file would give, as far as this call decides it. */
  contentOf(path: string): string {
    return this.writes.to(path)?.content ?? UNKNOWN;
  }

  /** Whether an earlier command of this call, or a call that has been allowed and has not ended, writes the file. */
  isPending(path: string): boolean {
    return this.writes.to(path) !== undefined || this.awaitsOtherCall(path);
  }

  /** Whether a call that is allowed and has not ended will write the file. */
  awaitsOtherCall(path: string): boolean {
    const { ledger } = this.workspace;
    return !ledger.isIdle && ledger.isPending(realPath(path));
  }

  /** Records it when a file that says what runs may differ by then from what is on disk. */
  doubtIfPending(path: string): void {
    if (path.startsWith("/dev/fd/") || !this.isPending(path)) return;
    const id = this.awaitsOtherCall(path) ? "awaits-write" : "not-understood";
    this.raise(id, `${normalize(path)} is about to be written`, true);
  }

  /** For commands that have no fixed order: what a later one writes, an earlier one may run. */
  recheckDefinitions(from: number): void {
    this.spend((this.definitions.length - from) / 10);
    for (const path of new Set(this.definitions.slice(from))) this.doubtIfPending(path);
  }
}
