import type { Function as FunctionNode, ParsedScript } from "unbash";
import { isListing, obscure, TOKEN } from "../effects/markers.ts";
import type { Recorder } from "../effects/recorder.ts";
import { MAX_PATH_LENGTH } from "../workspace/paths.ts";
import type { Flow, Scope } from "./scope.ts";

/** The ways back into the analysis. The shell's grammar is recursive; passing these down keeps the imports from being so. */
export interface Interpreter {
  source(text: string, scope: Scope, frame: Frame): Flow;
  script(script: ParsedScript | undefined, scope: Scope, frame: Frame): Flow;
  node(node: FunctionNode["body"], scope: Scope, frame: Frame): Flow;
  program(argv: readonly string[], scope: Scope, frame: Frame, typed?: Typed): void;
}

/** What is known of a command from how it was typed. */
export interface Typed {
  readonly text: string;
  /** An unquoted expansion may have added words of its own. */
  readonly splits: boolean;
}

export type Builtin = (args: readonly string[], scope: Scope, frame: Frame) => Flow;

/** How the code being analysed was reached. */
export interface Frame {
  readonly interpreter: Interpreter;
  readonly recorder: Recorder;
  /** `indirect` inside a script or a task. */
  readonly role: "direct" | "indirect";
  readonly depth: number;
  readonly stdin: string | undefined;
  readonly stdout: Output;
  /** It may run any number of times, or not at all. */
  readonly conditional: boolean;
  /** It runs in a pipeline or in the background. */
  readonly concurrent: boolean;
  /** It is a script or a function whose caller is out of order. */
  readonly hasUnorderedCaller?: boolean;
  /** The functions being run, outermost first. */
  readonly calls: readonly string[];
  /** The script files being run, each with its directory and arguments. */
  readonly scriptRuns: readonly string[];
  /** The shell that is about to start is given `-e`. */
  readonly errexit?: boolean;
  /** The code is that of a script or a task on disk, and was not typed into a call that has yet to run. */
  readonly isOnDisk?: boolean;
  /** Collects the states in which `break` and `continue` leave the innermost loop. */
  readonly loopExits?: Scope[];
  /** Collects the states in which `return` leaves a function or a sourced file. */
  readonly returns?: Scope[];
  /** The depth at which the innermost function was called. */
  readonly callDepth?: number;
  /** Present in a script's own shell, and not in its subshells. */
  readonly cleanUp?: CleanUp;
  /** omp's own shell does, and a bash that runs a command for it does not. */
  readonly expandsAliases?: boolean;
  /** Collects the steps whose output has gone into a word. Each is named by its position and text. */
  readonly fallible: Set<string>;
  /** Collects the steps of the innermost substitution. */
  readonly steps?: string[];
  /** The step that fails in this reading. With one, guards count, and code that cannot be reached is skipped. */
  readonly failing?: string;
  /** Its status is tested, as after `if` and before `&&`, so `set -e` does not apply. */
  readonly tested?: boolean;
}

/** Collects the code that a script's `trap` runs when it ends, and the states in which `exit` ends it. */
export interface CleanUp {
  readonly codes: Set<string>;
  readonly exits: Scope[];
}

/** What has been written to a stream. */
export class Output {
  text = "";
  /** Where one chunk ends and the next begins is only certain after a line break. */
  #atLineStart = true;

  add(chunk: string, conditional: boolean): void {
    // In `git describe || echo dev`, the TOKEN stands for the fallback too.
    if (
      chunk === "" ||
      (this.text === `${TOKEN}\n` && /^(dev|unknown|none|\d+)\n$/.test(chunk) && conditional)
    )
      return;
    const isCertain = !conditional && this.#atLineStart;
    this.text = isCertain ? this.text + chunk : obscure(this.text + chunk);
    this.#atLineStart = isCertain && chunk.endsWith("\n");
  }
}

/** Input that several commands read from: which of them gets which part is not known. */
export function shared(stdin: string | undefined): string | undefined {
  return stdin === undefined || (stdin.length <= MAX_PATH_LENGTH && isListing(stdin))
    ? stdin
    : obscure(stdin);
}

/** Whether a step that is written after it may run before it. */
export function isOutOfOrder({ concurrent, loopExits, hasUnorderedCaller }: Frame): boolean {
  return concurrent || loopExits !== undefined || hasUnorderedCaller === true;
}

/** An `exit` or a `trap` in a subshell is not the script's own. */
export function subshell(frame: Frame): Frame {
  return frame.cleanUp ? { ...frame, cleanUp: undefined } : frame;
}
