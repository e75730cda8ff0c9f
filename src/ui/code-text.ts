// New code, as the person who decides on it sees it.
import type { Excerpt, NewCode } from "../../shared/new-code/protocol.ts";
import type { Layout } from "../workspace/layout.ts";
import { relativeToAny } from "../workspace/paths.ts";
import { escapeForTerminal } from "./escape.ts";
import { count } from "./format.ts";

export function codeText(found: readonly NewCode[], layout: Layout): string[] {
  return found.flatMap(({ excerpts, isTooLong, keys }) => [
    ...excerpts.flatMap((excerpt) => excerptText(excerpt, layout)),
    ...(isTooLong
      ? ["", `That is ${count(keys.length, "place")} in all, too many to show. Read them with git diff.`]
      : []),
  ]);
}

/** Each line of code starts with its number, so none can pose as a heading. */
function excerptText({ path, upcoming, notes, blocks }: Excerpt, { project }: Layout): string[] {
  const name = escapeForTerminal(relativeToAny(path, project) ?? path);
  const marked = new Set(notes.map(({ line }) => line));
  return [
    "",
    ...notes.flatMap(({ line, what, removed }) => [
      `New code${upcoming ? " to be written" : ""}: ${name}${line === undefined ? "" : `:${line}`} ${what}`,
      ...(removed?.split("\n") ?? []).map((text) => `- taken out: ${text}`),
    ]),
    ...blocks.flatMap(({ firstLine, text }) =>
      text
        .trimEnd()
        .split("\n")
        .map((code, at) => `${marked.has(firstLine + at) ? ">" : " "} ${firstLine + at} ${code}`),
    ),
  ];
}
