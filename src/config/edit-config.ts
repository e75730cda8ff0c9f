// Changes values in a config file's text, and leaves its comments, layout and line endings as they are.
import type { Node } from "jsonc-parser";
import { jsonc } from "../workspace/jsonc.ts";

export interface Change {
  readonly keys: readonly string[];
  readonly value: unknown;
}

export function editConfig(text: string, { keys, value }: Change): string {
  if (text.startsWith("\uFEFF")) return `\uFEFF${editConfig(text.slice(1), { keys, value })}`;
  let node = jsonc().parseTree(text, [], { allowTrailingComma: true });
  for (const [depth, key] of keys.entries()) {
    if (!node) break;
    const rest = keys.slice(depth + 1).reduceRight((inner, outer) => ({ [outer]: inner }), value);
    // Of two equal keys, the later one is in force.
    const child = node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
    if (!child) return insert(text, node, `${JSON.stringify(key)}: ${inline(rest)}`);
    if (depth === keys.length - 1 || child.type !== "object")
      return splice(text, child.offset, child.length, inline(rest));
    node = child;
  }
  throw new Error("the config holds no settings to change");
}

/** Adds a property after the last one, and after any comment on that one's line. */
function insert(text: string, object: Node, property: string): string {
  const last = object.children?.at(-1);
  if (!last) return splice(text, object.offset + 1, 0, ` ${property} `);
  const end = last.offset + last.length;
  const indent = /^[ \t]*$/.exec(text.slice(text.lastIndexOf("\n", last.offset) + 1, last.offset))?.[0];
  const restOfLine = /^([ \t]*,)?[ \t]*(?:\/\/.*)?(?=(\r?\n))/.exec(text.slice(end));
  if (indent === undefined || !restOfLine) return splice(text, end, 0, `, ${property}`);
  const [rest, comma, lineBreak] = restOfLine;
  return splice(
    text,
    end,
    rest.length,
    `${comma ? "" : ","}${rest}${lineBreak}${indent}${property}${comma ? "," : ""}`,
  );
}

function inline(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/\n */g, " ");
}

function splice(text: string, offset: number, length: number, content: string): string {
  return text.slice(0, offset) + content + text.slice(offset + length);
}
