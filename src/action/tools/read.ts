import type { Recorder } from "../../effects/recorder.ts";
import { containersOf, expand, locate, lookalikes, withoutSelector } from "../../omp/path-spellings.ts";
import { recordRetry } from "./files-beneath.ts";
import { pathsIn } from "./path-lists.ts";
import { exists, malformed, mayExist, recordFile, type ToolReader } from "./record.ts";
import { parseUrl, recordUrl } from "./urls.ts";

/** omp asks its MCP servers for `urn:name` and the like. */
const RESOURCE = /^(?!file:)[a-z][a-z\d+-]+:./i;

export const readRead: ToolReader = ({ path }, recorder) => {
  if (typeof path !== "string") malformed("path", recorder);
  else for (const entry of pathsIn(path, recorder)) readEntry(entry, recorder);
  return "file";
};

function readEntry(entry: string, recorder: Recorder): void {
  const url = parseUrl(entry);
  if (url) {
    recordUrl("read", url, recorder);
    return;
  }
  // A file URL is decoded before its selector is looked for.
  const text = entry.startsWith("file://") ? expand(entry, recorder.workspace.home) : entry;
  const names = namesIn(text);
  if (recordNames(text, names, recorder)) return;
  if (RESOURCE.test(withoutSelector(text))) recorder.unknown(`${text} may name a resource of an MCP server`);
  for (const name of names) recordRetry("read", name, recorder);
}

/** The files that the text names once its selector, member or query is taken off. */
export function namesIn(text: string): string[] {
  if (!/[:?]/.test(text)) return [text];
  const containers = containersOf(text);
  return containers.length > 0 ? [...new Set(containers)] : [withoutSelector(text)];
}

/** Records reads of the names, and of the whole text if a file is really called that. False when none exists. */
export function recordNames(text: string, names: readonly string[], recorder: Recorder): boolean {
  const paths = names.flatMap((name) => locate(name, recorder));
  const wholes =
    names[0] === text ? [] : [text, withoutSelector(text)].flatMap((form) => locate(form, recorder));
  const others = [
    ...wholes.filter((path) => mayExist(path, recorder)),
    ...[...paths, ...wholes].flatMap((path) => lookalikes(path, recorder)),
  ];
  for (const path of new Set([...paths, ...others])) recordFile("read", path, recorder);
  return others.length > 0 || paths.some((path) => exists(path, recorder));
}
