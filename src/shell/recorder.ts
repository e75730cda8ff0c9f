import { normalize } from "node:path";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Access, Effects, FileDetails, FileEffect, Hazard } from "./effects.ts";
import { display, isUnbounded, UNKNOWN } from "./markers.ts";

/** The work allowed to any input, in commands. Each parsed character adds to it, so honest input never runs out. */
const BASE_BUDGET = 10_000;
const STREAM = /^(-|\/dev\/(null|zero|u?random|std(in|out|err)|tty|fd\/\d+))?$/;

/** Ends an analysis that would take more than linear time. */
export class TooComplex extends Error {}

export function resolvePath(path: string, cwd: string): string {
  if (path.startsWith("/")) return path;
  return isUnbounded(path.charAt(0)) ? path : `${cwd}/${path}`;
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
  readonly #written = new Map<string, FileEffect>();
  readonly #unpacked: string[] = [];
  readonly #budget: { left: number };
  #indexed = 0;
  #pipes = 0;

  constructor(effects: Effects, workspace: Workspace, projectCwd: string, budget = { left: BASE_BUDGET }) {
    this.effects = effects;
    this.workspace = workspace;
    this.projectCwd = projectCwd;
    this.#budget = budget;
  }

  /** A recorder for a what-if, which draws on the same budget. */
  aside(effects: Effects): Recorder {
    return new Recorder(effects, this.workspace, this.projectCwd, this.#budget);
  }

  allow(work: number): void {
    this.#budget.left += work;
  }

  spend(work: number): void {
    this.#budget.left -= work;
    if (this.#budget.left < 0) throw new TooComplex();
  }

  touch(access: Access, path: string, cwd: string, details?: FileDetails & { byShell?: boolean }): void {
    if (!STREAM.test(path)) this.effects.files.push({ ...details, access, path: resolvePath(path, cwd) });
  }

  hazard(hazard: Hazard): void {
    if (!this.effects.hazards.includes(hazard)) this.effects.hazards.push(hazard);
  }

  reach(reason: string, byShell = false): void {
    this.effects.concerns.push({ kind: "reach", reason: display(reason), byShell });
  }

  unknown(reason: string, byShell = false): void {
    this.effects.concerns.push({ kind: "unknown", reason: display(reason), byShell });
  }

  /** The path under which a process substitution's output can be read. */
  pipe(content: string): string {
    const path = `/dev/fd/${1000 + this.#pipes++}`;
    this.#written.set(path, { access: "write", path, content });
    return path;
  }

  /** The write with which an earlier command of this call leaves the file, if one does. */
  writeTo(path: string): FileEffect | undefined {
    this.#indexWrites();
    if (this.#written.size === 0) return undefined;
    const real = path.startsWith("/dev/fd/") ? path : realPath(path);
    const write = this.#written.get(real);
    if (write) return write;
    this.spend(this.#unpacked.length / 100);
    return this.#unpacked.some((tree) => isWithin(real, tree)) ? { access: "write", path } : undefined;
  }

  /** What reading the file would give, as far as this call decides it. */
  contentOf(path: string): string {
    return this.writeTo(path)?.content ?? UNKNOWN;
  }

  /** Most calls never ask what they have written, so their writes are only resolved on demand. */
  #indexWrites(): void {
    const { files } = this.effects;
    for (const file of files.slice(this.#indexed)) {
      if (file.access !== "write") continue;
      const real = realPath(file.path);
      const source = file.copyOf ?? file.linkTo;
      const inherited =
        source === undefined ? undefined : this.#written.get(realPath(normalize(source)))?.content;
      this.#written.set(real, { ...file, content: file.content ?? inherited });
      if (file.recursive) this.#unpacked.push(real);
    }
    this.#indexed = files.length;
  }
}
