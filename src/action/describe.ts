import { resolve } from "node:path";
import type { Effects } from "../effects/effects.ts";
import { objection } from "../effects/objections.ts";
import { isToTopicBranches } from "../programs/git/pushes.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Action, ToolCall } from "./action.ts";
import { secretsCommitted } from "./commits.ts";
import { objectionsToDiscards } from "./discards.ts";
import { withoutDeclaredInstalls } from "./installs.ts";
import { findPushes } from "./pushes.ts";
import { readCall } from "./reading/read-call.ts";
import { markSecrecy } from "./secrecy.ts";
import { findTargets } from "./targets.ts";

/** Works out what a call would do: first from its input, then from the disk. */
export async function describe(call: ToolCall, workspace: Workspace): Promise<Action> {
  const cwd = resolve(call.cwd);
  const layout = workspace.layout(cwd);
  const { shell, ...plain } = call;
  const { kind, effects, left } = await readCall({ call: plain, cwd, shell: shell?.start }, workspace);
  shell?.wouldLeave(left);
  const { files, ...rest } = effects;
  const scene = { layout, workspace, session: call.session ?? "" };
  const writesUnnamed = call.tool === "eval" || (kind === "shell" && mayWriteUnnamed(effects));
  const targets = await markSecrecy(await findTargets(files, scene), scene, writesUnnamed);
  const objections = await withoutDeclaredInstalls(effects.objections, targets, layout, workspace);
  objections.push(...(await objectionsToDiscards(targets, workspace)));
  const pushes = await findPushes(effects, workspace);
  if (pushes.some((push) => push.hasLease && !isToTopicBranches(push)))
    objections.push(objection("force-push"));
  const action = { call, kind, layout, ...rest, objections, targets, pushes, writesUnnamed };
  return { ...action, targets: [...targets, ...(await secretsCommitted(action, workspace))] };
}

function mayWriteUnnamed({ activities, objections, commands, files }: Effects): boolean {
  return (
    activities.has("runs-project-code") ||
    objections.length > 0 ||
    commands.some(({ unfamiliar }) => unfamiliar) ||
    files.some(({ access, recursive }) => access === "write" && recursive)
  );
}
