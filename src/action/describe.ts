import { resolve } from "node:path";
import { noEffects } from "../effects/effects.ts";
import { Recorder } from "../effects/recorder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Action, ToolCall } from "./action.ts";
import { findTargets } from "./targets.ts";
import { readTool } from "./tools/index.ts";

/** Works out what a call would do: first from its input, then from the disk. */
export async function describe(call: ToolCall, workspace: Workspace): Promise<Action> {
  const cwd = resolve(call.cwd);
  const layout = workspace.layout(cwd);
  const effects = noEffects();
  const kind = readTool(call, { cwd, workspace, effects });
  call.shell?.addEffects(Object(call.input), new Recorder(effects, workspace, cwd));
  const { files, ...rest } = effects;
  return { call, kind, layout, ...rest, targets: await findTargets(files, layout, workspace) };
}
