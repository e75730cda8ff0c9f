import type { OmpShell } from "./analyse.ts";
import type { KeptShell } from "./kept-state.ts";

/** omp's shell as a call finds it. */
export interface ShellStart {
  /** Undefined when it cannot be read. */
  readonly snapshot: OmpShell["state"] | undefined;
  /** Given where the shell outlives the call. */
  readonly kept?: KeptShell;
}

/** One call's use of omp's shell. */
export class ShellCall {
  readonly #snapshot: ShellStart["snapshot"];
  readonly #kept: KeptShell | undefined;
  #left: KeptShell | undefined;

  constructor(snapshot: ShellStart["snapshot"], kept?: KeptShell) {
    this.#snapshot = snapshot;
    this.#kept = kept;
  }

  get start(): ShellStart {
    return { snapshot: this.#snapshot, kept: this.#kept && { ...this.#kept } };
  }

  wouldLeave(left: KeptShell | undefined): void {
    this.#left = left;
  }

  /** To be called when the call is going to run. */
  allowed(): void {
    if (this.#kept) Object.assign(this.#kept, this.#left);
  }
}
