// What the person is told about undo. Every line fits 80 columns.
import { type CallFacts, type EndedCall, isKept, type Undone } from "../../shared/undo.ts";
import { relativeToAny } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { clip } from "./action-text.ts";
import { escapeForTerminal } from "./escape.ts";
import { count, lines } from "./format.ts";

export const NOTHING_TO_UNDO = "No recent call has changed a file of which a copy is kept.";

const WIDTH = 80;
const MOST_PATHS_LISTED = 20;

export function callsText(calls: readonly EndedCall[], cwd: string, command: string): string {
  if (calls.length === 0) return NOTHING_TO_UNDO;
  const rows = calls.flatMap((call) => {
    const paths = call.changes.filter(({ before }) => isKept(before)).map(({ path }) => path);
    return [callLine(call, WIDTH), `${" ".repeat(21)}${someOf(paths, cwd, WIDTH - 21)}`];
  });
  return lines(
    `${"ID".padEnd(12)}${"When".padEnd(9)}Call, and what it changed`,
    ...rows,
    "",
    `${command} ID     puts back all that a call changed`,
    `${command} PATH   puts back one file or directory`,
  );
}

export function callLine({ id, at, label }: EndedCall, width: number): string {
  return clip(`${id}  ${ago(Date.now() - at).padEnd(9)}${label}`, width);
}

export function undoneText(
  { call, id, restored, removed, failed }: Undone,
  cwd: string,
  command: string,
): string {
  const listed = (verb: string, paths: readonly string[]): (string | false)[] => [
    ...paths
      .slice(0, MOST_PATHS_LISTED)
      .map((path) => `${verb} ${pathText(path, cwd, WIDTH - verb.length - 1)}`),
    paths.length > MOST_PATHS_LISTED && `${verb} ${count(paths.length - MOST_PATHS_LISTED, "more file")}`,
  ];
  const hasChanged = restored.length + removed.length > 0;
  if (!hasChanged && failed.length === 0) return clip(`All is as it was before: ${call.label}`, WIDTH);
  return lines(
    clip(`Back to before: ${call.label}`, WIDTH),
    ...listed("  restored", restored),
    ...listed("  removed ", removed),
    ...failed
      .slice(0, MOST_PATHS_LISTED)
      .map(({ path, why }) => wrapped(`Not restored: ${shown(path, cwd)} ${why}.`)),
    failed.length > MOST_PATHS_LISTED &&
      `Not restored: ${count(failed.length - MOST_PATHS_LISTED, "more file")}.`,
    hasChanged && `To take this back: ${command} ${id}`,
  );
}

export function noCopyText(word: string, command: string): string {
  return wrapped(
    `No call has the id "${word}", and no kept copy of that path differs from what is there. For a list: ${command}`,
  );
}

export function wipedText({ id, cwd }: CallFacts, paths: readonly string[], command: string): string {
  return `A call wiped out your uncommitted work in ${someOf(paths, cwd, 50)}. To get it back: ${command} ${id}`;
}

/** From `cwd`, if it lies beneath that. */
export function shown(path: string, cwd: string): string {
  return relativeToAny(path, [realPath(cwd)]) || path;
}

function someOf([first = "", ...others]: readonly string[], cwd: string, width: number): string {
  const rest = others.length > 0 ? ` and ${others.length.toLocaleString("en")} more` : "";
  return pathText(first, cwd, width - rest.length) + rest;
}

/** A long path loses its start, since its end says more. */
function pathText(path: string, cwd: string, width: number): string {
  const text = escapeForTerminal(shown(path, cwd));
  if (Bun.stringWidth(text) <= width) return text;
  const end = [...text].slice(-width);
  while (Bun.stringWidth(end.join("")) >= width) end.shift();
  return `…${end.join("")}`;
}

function wrapped(text: string): string {
  return Bun.wrapAnsi(escapeForTerminal(text), WIDTH, { hard: true });
}

function ago(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 24 / 60)}d ago`;
}
