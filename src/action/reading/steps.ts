// What a call's input says that it would do. The main thread and the reader's thread both run this same code.

import { type Effects, noEffects } from "../../effects/effects.ts";
import { Recorder } from "../../effects/recorder.ts";
import type { KeptShell } from "../../shell/kept-state.ts";
import type { ShellStart } from "../../shell/shell-call.ts";
import type { Steps } from "../../workspace/turns.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Action, ToolCall } from "../action.ts";
import { readTool } from "../tools/index.ts";
import { addShellEffects } from "../tools/omp-shell.ts";

/** Plain data, so that it can go to another thread. */
export interface Subject {
  readonly call: Omit<ToolCall, "shell">;
  /** Absolute. */
  readonly cwd: string;
  readonly shell?: ShellStart;
}

export interface Reading {
  readonly kind: Action["kind"];
  readonly effects: Effects;
  /** A shell that omp keeps, as the call would leave it. */
  readonly left?: KeptShell;
}

export function* readingOf({ call, cwd, shell }: Subject, workspace: Workspace): Steps<Reading> {
  const effects = noEffects();
  const kind = yield* readTool(call, { cwd, workspace, effects });
  const left =
    shell && (yield* addShellEffects(shell, Object(call.input), new Recorder(effects, workspace, cwd)));
  return { kind, effects, left };
}
