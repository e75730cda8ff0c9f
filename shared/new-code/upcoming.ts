// The code that is not on the disk yet, but will be by the time that a call runs it.
import { join, relative } from "node:path";
import { isCode } from "../reach/files.ts";
import { entryAt } from "../stat.ts";
import type { Debt } from "./commits.ts";
import { type Passage, passagesOf, type Version } from "./passages.ts";
import type { Write } from "./protocol.ts";
import { versionAt, versionOf, versionsIn } from "./versions.ts";

export interface FilePassages {
  readonly path: string;
  readonly passages: readonly Passage[];
}

/** What the writes add to each file, and the files of which that cannot be told. */
export async function afterWrites(
  root: string,
  writes: readonly Write[],
): Promise<{ files: FilePassages[]; unforeseen: string[] }> {
  const next = new Map<string, Version | undefined>();
  const unforeseen = new Set<string>();
  const current = async (path: string): Promise<Version | undefined> => next.get(path) ?? versionAt(path);
  for (const write of writes) {
    const source = write.kind === "copy" ? write.from : write.path;
    const version = applied(write, await current(source));
    if (version && !unforeseen.has(source)) next.set(write.path, version);
    // A copy whose source has gone is a move that has been made.
    else if (write.kind !== "copy" || entryAt(source) || !entryAt(write.path)) unforeseen.add(write.path);
  }
  const mayRun = (path: string): boolean => path.startsWith(`${root}/`) && isCode(relative(root, path));
  const files: FilePassages[] = [];
  for (const [path, version] of next) {
    if (version && mayRun(path))
      files.push({ path, passages: passagesOf(relative(root, path), version, await versionAt(path)) });
  }
  return { files, unforeseen: [...unforeseen].filter(mayRun) };
}

/** The debts that these revisions hold. */
export async function inRevisions(
  root: string,
  revisions: readonly string[],
  debts: readonly Debt[],
): Promise<FilePassages[]> {
  const files: FilePassages[] = [];
  for (const [name, owed] of revisions.length > 0 ? Map.groupBy(debts, ({ name }) => name) : []) {
    const objects = revisions.map((revision) => `${revision}:${name}`);
    const bases = [...new Set(owed.map(({ base }) => base))];
    const versions = await versionsIn(root, [...objects, ...bases.filter(Boolean)]);
    const marks = new Set(owed.map(({ mark }) => mark));
    for (const version of objects.flatMap((object) => versions.get(object) ?? [])) {
      const passages = bases.flatMap((base) => passagesOf(name, version, versions.get(base)));
      files.push({ path: join(root, name), passages: passages.filter(({ mark }) => marks.has(mark)) });
    }
  }
  return files;
}

function applied(write: Write, before: Version | undefined): Version | undefined {
  if (write.kind === "unknown") return undefined;
  if (write.kind === "copy") return before;
  const old = write.kind === "whole" ? "" : (before?.text ?? "");
  if (write.kind === "replacement" && write.old !== "" && old.includes(write.old))
    return versionOf(Buffer.from(old[write.all ? "replaceAll" : "replace"](write.old, () => write.text)));
  // Where an edit's lines will go is not known. At the end they are read with all that the file defines.
  const isMade = write.kind === "replacement" && old.includes(write.text);
  return versionOf(
    Buffer.from(isMade ? old : old + (/(^|\n)$/.test(old.slice(-1)) ? "" : "\n") + write.text),
  );
}
