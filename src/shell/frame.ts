import type { Function as FunctionNode, ParsedScript } from "unbash";
import { isListing, obscure } from "./markers.ts";
import type { Recorder } from "./recorder.ts";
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
  /** The functions being run, outermost first. */
  readonly calls: readonly string[];
  /** Collects the states in which `break` and `continue` leave the innermost loop. */
  readonly loopExits?: Scope[];
  /** Collects the states in which `return` leaves a function or a sourced file. */
  readonly returns?: Scope[];
  /** Collects the names that `local` has declared. */
  readonly locals?: string[];
  /** Collects the code that a script's `trap` runs when it ends. */
  readonly cleanUps?: string[];
}

/** What has been written to a stream. */
export class Output {
  text = "";

  add(chunk: string, conditional: boolean): void {
    if (chunk === "") return;
    // Where one line ends and the next begins is only certain after a line break.
    const joinsUp = this.text !== "" && !this.text.endsWith("\n");
    this.text = conditional || joinsUp ? obscure(this.text + chunk) : this.text + chunk;
  }
}

/** Input that several commands read from: which of them gets which part is not known. */
export function shared(stdin: string | undefined): string | undefined {
  return stdin === undefined || isListing(stdin) ? stdin : obscure(stdin);
}
