// What makes two calls the same action.
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Action } from "../action/action.ts";
import { isWithin } from "../workspace/paths.ts";
import { pushesToUnnamedDefault } from "./default-branch.ts";

const LONGEST_LABEL = 200;

/** Equal for the same action in the same repository, whichever of its checkouts the agent works in. */
export function actionKey(action: Action): string {
  const { call, layout, scripts, objections } = action;
  return digest([
    layout.repository,
    layout.directory,
    call.tool,
    call.input,
    scripts.map(({ body }) => body),
    linkedOutside(action),
    // A script that has become unreadable, or is about to be rewritten, is not the one that was approved.
    objections.filter(({ id }) => id === "not-understood").length,
    // The same words push to another branch once that is checked out.
    ...(pushesToUnnamedDefault(action) ? ["to the default branch"] : []),
  ]);
}

/** The SHA-256 of a value, whatever the order of its keys. */
export function digest(value: unknown): string {
  return Bun.SHA256.hash(JSON.stringify(value, withSortedKeys), "hex");
}

/** The action in a few words, without its secrets. */
export function labelOf({ call, kind, layout, sources, targets }: Action): string {
  const paths = [...new Set(targets.map(({ spelled }) => spelled))];
  const subject = redactForLog(kind === "shell" ? sources : kind === "file" ? paths : call.input);
  const text = `${call.tool}: ${Array.isArray(subject) ? subject.join(" ") : JSON.stringify(subject)}`;
  const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text;
  const isAtRoot = layout.directory === "" || layout.directory === ".";
  return (isAtRoot ? short : `${short} (in ${layout.directory})`).toWellFormed();
}

/** Where the action's links lead out of the project, so that re-pointing one ends the grant. */
function linkedOutside({ targets, layout }: Action): string[] {
  const outside = targets
    .filter(({ spelled, real }) => real !== spelled && !layout.project.some((root) => isWithin(real, root)))
    .map(({ real }) => real);
  return [...new Set(outside)].sort();
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
