// What an agent's call is about to put into files.

import { outputRoot } from "../../shared/build-output.ts";
import type { Write } from "../../shared/new-code/protocol.ts";
import type { Action, Target } from "../action/action.ts";
import { FETCHED, isLiteral } from "../effects/markers.ts";
import { relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { filterInTurns, mapInTurns } from "../workspace/turns.ts";

/** The one patch format of omp's that does not mark its added lines with a plus. */
const UNMARKED = /^\s*(<SM:|\*{3}\s*(edit\s+file|SM:))/im;
const MARKUP = /^\s*(<\/?SM:|\*{3})/i;

/** What a build or a formatter writes is not the agent's own, and is left out. */
export async function writesOf(action: Action): Promise<Write[]> {
  const written = await filterInTurns(
    action.targets,
    ({ access, effect }) => access === "write" && effect.directory === undefined && !effect.tidies,
  );
  const additions = written.length > 0 ? additionsOf(action) : [];
  const writes = await mapInTurns(written, (target) =>
    action.kind === "shell" ? commandsWrite(target, action) : toolsWrite(target, action, additions),
  );
  return writes.flat();
}

function commandsWrite({ real: path, effect, recursive }: Target, { layout }: Action): Write[] {
  const { content, keeps, blanks, copyOf = effect.linkTo } = effect;
  if (content !== undefined && isLiteral(content))
    return [{ path, kind: keeps ? "addition" : "whole", text: content }];
  const isOutput = !content?.includes(FETCHED) && outputRoot(relativeToAny(path, layout.project) ?? "");
  if (isOutput || (blanks && content === undefined)) return [];
  if (copyOf !== undefined) return [{ path, kind: "copy", from: realPath(copyOf) }];
  return content !== undefined || keeps || recursive ? [{ path, kind: "unknown" }] : [];
}

function toolsWrite({ real: path, effect }: Target, { call }: Action, additions: readonly string[]): Write[] {
  const input = Object(call.input);
  const moved: Write[] = effect.copyOf ? [{ path, kind: "copy", from: realPath(effect.copyOf) }] : [];
  if (call.tool === "write" && typeof input.content === "string")
    return [{ path, kind: "whole", text: input.content }];
  if (call.tool === "ast_edit")
    return [{ path, kind: "addition", text: fieldsOf(input.ops, "out").join("\n") }];
  if (call.tool !== "edit" && call.tool !== "apply_patch") return moved;

  const replacements = [input, ...(Array.isArray(input.edits) ? input.edits : [])].flatMap(
    (edit): Write[] => {
      const { old_string: old, new_string: text, replace_all: all } = Object(edit);
      return typeof text === "string"
        ? [{ path, kind: "replacement", old: String(old), text, all: all === true }]
        : [];
    },
  );
  return [...moved, ...replacements, ...additions.map((text): Write => ({ path, kind: "addition", text }))];
}

function additionsOf({ call }: Action): string[] {
  const input = Object(call.input);
  return [
    ...fieldsOf([input], "input"),
    ...fieldsOf([input], "_input"),
    ...fieldsOf(input.edits, "diff"),
  ].map(addedBy);
}

/** A patch of several files is taken to add all of its lines to each. Where none is marked, all may be new. */
function addedBy(patch: string): string {
  const lines = patch.split("\n");
  const marked = UNMARKED.test(patch) ? [] : lines.filter((line) => line.startsWith("+"));
  return (
    marked.length > 0 ? marked.map((line) => line.slice(1)) : lines.filter((line) => !MARKUP.test(line))
  ).join("\n");
}

function fieldsOf(entries: unknown, name: string): string[] {
  const values = Array.isArray(entries) ? entries.map((entry) => Object(entry)[name]) : [];
  return values.filter((value) => typeof value === "string");
}
