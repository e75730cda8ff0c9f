import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { statOf } from "../../shared/stat.ts";
import { Cache } from "./cache.ts";
import { expandSegments } from "./glob.ts";
import { type Layout, layOut, type Machine } from "./layout.ts";
import { Ledger, type LedgerMemory } from "./ledger.ts";
import { oncePerLook } from "./one-look.ts";
import { findRepository, type Repository } from "./repository.ts";

/** All that reading a call takes from a workspace, and that is not on the disk. Plain data. */
export interface WorkspaceMemory {
  readonly machine: Machine;
  readonly startedAt: number;
  readonly layout: Layout;
  readonly ledger: LedgerMemory;
}

const kindOf = oncePerLook((path) => {
  const entry = statOf(path);
  return entry && (entry.isDirectory() ? "directory" : "file");
});

/** The gate's view of the disk, shared by all agents. */
export class Workspace implements Machine {
  readonly home: string;
  readonly temp: string;
  readonly agentDir: string;
  #startedAt = Date.now() + 1;
  readonly #layouts = new Cache<Layout>(5000, 1024);
  readonly #origins = new Map<string, string>();
  readonly ledger = new Ledger();

  constructor(machine: Partial<Machine> = {}) {
    this.home = machine.home ?? homedir();
    this.temp = machine.temp ?? tmpdir();
    this.agentDir = machine.agentDir ?? join(this.home, ".omp", "agent");
  }

  /** A workspace for another thread, which reads a call as the one that gave the memory would. */
  static recalling({ machine, startedAt, layout, ledger }: WorkspaceMemory): Workspace {
    const workspace = new Workspace(machine);
    workspace.#startedAt = startedAt;
    workspace.#origins.set(layout.cwd, layout.repository);
    workspace.ledger.recall(ledger);
    return workspace;
  }

  memory(cwd: string): WorkspaceMemory {
    const { home, temp, agentDir } = this;
    const machine = { home, temp, agentDir };
    return { machine, startedAt: this.#startedAt, layout: this.layout(cwd), ledger: this.ledger.memory() };
  }

  layout(cwd: string): Layout {
    return this.#layouts.get(cwd, () => {
      const layout = layOut(cwd, this, findRepository(cwd));
      return { ...layout, repository: this.#origins.get(cwd) ?? layout.repository };
    });
  }

  /** From now on `copy` belongs to the repository of `original`. To be called before its layout is asked for. */
  noteCopy(copy: string, original: string): void {
    if (!this.#origins.has(copy)) this.#origins.set(copy, this.layout(original).repository);
  }

  kindOf(path: string): "file" | "directory" | undefined {
    return kindOf(path);
  }

  matching(pattern: string): string[] | undefined {
    return expandSegments(pattern)?.filter((path) => statOf(path || "/"));
  }

  repository(directory: string): Repository | undefined {
    return findRepository(directory);
  }

  /** Whether the file has changed since the session began. The kernel's record sees every way of changing it. */
  changedInSession(path: string): boolean {
    return (statOf(path)?.ctimeMs ?? 0) > this.#startedAt;
  }
}
