import { analyseShell } from "../../shell/analyse.ts";
import type { Effects } from "../../shell/effects.ts";
import { resolvePath } from "../../shell/recorder.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Action, ToolCall } from "../action.ts";

export interface ToolContext {
  readonly cwd: string;
  readonly workspace: Workspace;
  readonly effects: Effects;
}

/** Records what the call's input says that it would do. */
export function readTool({ tool, input }: ToolCall, context: ToolContext): Action["kind"] {
  const { command, path } = Object(input);
  if (tool === "bash" && typeof command === "string") {
    analyseShell(command, context, context.effects);
    return "shell";
  }
  if ((tool === "read" || tool === "write") && typeof path === "string" && /^[\w./-]+$/.test(path)) {
    context.effects.files.push({ access: tool, path: resolvePath(path, context.cwd), literal: true });
    return "file";
  }
  return tool === "yield" ? "protocol" : "uncovered";
}
