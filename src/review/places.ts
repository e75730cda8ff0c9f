// The projects in which a call works.

import { dirname } from "node:path";
import type { Place } from "../../shared/new-code/protocol.ts";
import type { Action } from "../action/action.ts";
import { sweepRootOf } from "../undo/scope.ts";
import { inProject } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { collectInTurns } from "../workspace/turns.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The agent's own project, and each other repository or worktree. They are the ones that undo lists too. */
export async function placesOf(
  { layout, commands, targets }: Action,
  workspace: Workspace,
): Promise<Place[]> {
  const workedIn = await collectInTurns(commands, ({ cwd }) => cwd);
  const named = await collectInTurns(targets, ({ access, real }) => {
    if (access === "write") return dirname(real);
    const mayWorkIn =
      access === "mention" && (inProject(real, layout) || workspace.kindOf(real) === "directory");
    return mayWorkIn ? real : undefined;
  });
  const directories = await collectInTurns([...workedIn, ...named], (path) =>
    path.startsWith("/") ? path : undefined,
  );
  const roots = await collectInTurns(
    directories,
    (directory) => workspace.repository(realPath(directory))?.root,
  );
  const own = await sweepRootOf(layout.cwd, workspace);
  const others = [...roots].filter(
    (root) => !(own && isWithin(own, root)) && workspace.layout(root).project.length > 0,
  );
  const unmade = await collectInTurns(workedIn, (cwd) =>
    cwd.startsWith("/") && !workspace.kindOf(cwd) ? realPath(cwd) : undefined,
  );
  const placeAt = (root: string, repository: string): Place => ({
    root,
    repository,
    checkouts: [...new Set([root, ...others, ...unmade])].filter((checkout) => isWithin(checkout, root)),
  });
  return [
    ...(own ? [placeAt(own, layout.repository)] : []),
    ...others.map((root) => placeAt(root, workspace.layout(root).repository)),
  ];
}
