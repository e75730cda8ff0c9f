// The tools that work on a scope: files, directories and globs, or the project when none is given.
import { basename } from "node:path";
import type { Access, Search } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import { locate, withoutSelector } from "../../omp/path-spellings.ts";
import { readText } from "../../workspace/text-file.ts";
import { filesBeneath } from "./files-beneath.ts";
import { fromJson, pathsIn } from "./path-lists.ts";
import { namesIn, recordNames } from "./read.ts";
import { exists, isInput, isTextList, malformed, recordFile, type ToolReader } from "./record.ts";
import { parseUrl, recordUrl } from "./urls.ts";

interface Scope {
  readonly root: string;
  /** A glob on the names of the files beneath the root. */
  readonly include?: readonly string[];
}

const GLOB_CHARACTER = /[*?[{]/;
/** A glob whose last part alone can be held against a file's name. */
const ENDS_IN_NAME = /^(?:[^{]*\/)?((?:[\w.*?,; -]|\{[\w.*?,-]*\})+)$/;
/** `find` never opens these. */
const SKIPPED_BY_FIND = [
  ".*",
  "{credentials,credentials.json,id_rsa,id_dsa,id_ecdsa,id_ed25519}",
  "*.{pem,key,p12,pfx,jks,keystore,kdbx,tfstate,tfstate.backup}",
];

export const readGrep: ToolReader = ({ pattern, path, gitignore }, recorder) => {
  if (typeof pattern !== "string") malformed("pattern", recorder);
  recordSearch(path, recorder, { skipsIgnored: (gitignore ?? true) === true });
  return "file";
};

export const readFind: ToolReader = ({ path }, recorder) => {
  // It sends the files to a model itself, so no filter comes between.
  recordSearch(path, recorder, { output: undefined, skipsHidden: true, exclude: SKIPPED_BY_FIND });
  return "file";
};

export const readAstGrep: ToolReader = ({ pat, path }, recorder) => {
  if (typeof pat !== "string") malformed("pat", recorder);
  recordSearch(path, recorder);
  return "file";
};

export const readGlob: ToolReader = ({ path }, recorder) => {
  for (const { root } of scopesOf(path, "name", recorder))
    recordFile("name", root, recorder, { recursive: true });
  return "file";
};

/** It only stages its changes, but the call that applies them names no file, so they are judged here. */
export const readAstEdit: ToolReader = ({ ops, paths }, recorder) => {
  if (!Array.isArray(ops) || !isTextList(paths)) malformed("ops or paths", recorder);
  const words = (Array.isArray(ops) ? ops : []).map((op) => (isInput(op) && requiredWord(op.pat)) || "");
  const mayChange = (file: string): boolean => {
    const text = readText(file);
    return words.some((word) => text?.includes(word) ?? true);
  };
  for (const { root, include } of scopesOf(paths, "write", recorder)) {
    recordFile("write", root, recorder, { keeps: true });
    if (recorder.workspace.kindOf(root) !== "directory") continue;
    recordFile("name", root, recorder, { recursive: true });
    const files = filesBeneath(root);
    if (!files) {
      recorder.unknown(`${root} holds too many files to tell which would change`);
      const name = include?.[0]?.replace(/\{.*\}/, "*") ?? "*";
      recorder.effects.files.push({
        access: "write",
        keeps: true,
        path: `${root.replaceAll("[", "?")}/**/${name}`,
      });
    }
    const names = new Bun.Glob(include?.[0] ?? "*");
    for (const file of files ?? []) {
      if (names.match(basename(file)) && mayChange(file))
        recordFile("write", file, recorder, { keeps: true });
    }
  }
  return "file";
};

function recordSearch(path: unknown, recorder: Recorder, own?: Search): void {
  const search: Search = { output: "lines", skipsIgnored: true, skipsLinks: true, ...own };
  for (const { root, include } of scopesOf(path, "read", recorder))
    recordFile("read", root, recorder, { recursive: true, search: { ...search, include } });
}

/** Entries that are no tree on this disk, such as URLs and an archive's members, are recorded on the way. */
function scopesOf(path: unknown, access: Access, recorder: Recorder): Scope[] {
  const given = typeof path === "string" ? (fromJson(path) ?? [path]) : (path ?? []);
  if (!isTextList(given)) malformed("path", recorder);
  const entries = isTextList(given) && given.length > 0 ? given : ["."];
  return entries
    .flatMap((entry) => pathsIn(entry, recorder))
    .flatMap((entry) => scopeOf(entry, access, recorder));
}

function scopeOf(entry: string, access: Access, recorder: Recorder): Scope[] {
  const url = parseUrl(entry);
  if (url) recordUrl(access, url, recorder);
  // omp searches a directory called www.… if there is one.
  if (url && url.rest !== entry) return [];
  const text = withoutSelector(entry).replaceAll("\\", "/");
  const globAt = text.search(GLOB_CHARACTER);
  const wholes = [...new Set([entry, text])].flatMap((form) => locate(form, recorder));
  const existing = wholes.filter((root) => exists(root, recorder)).map((root) => ({ root }));
  if (access === "read" && /\.\w+:/.test(text)) {
    recordNames(entry, namesIn(entry), recorder);
    if (globAt === -1) return existing;
  }
  if (globAt === -1) return existing.length > 0 ? existing : locate(text, recorder).map((root) => ({ root }));

  const slash = text.lastIndexOf("/", globAt);
  const name = ENDS_IN_NAME.exec(text.slice(slash + 1))?.[1];
  const roots = locate(text.slice(0, Math.max(slash, 0)), recorder);
  return [...existing, ...roots.map((root) => ({ root, include: name ? [name] : undefined }))];
}

/** A word that any code which matches a structural pattern must hold. A comment in the pattern need not match. */
function requiredWord(pattern: unknown): string | undefined {
  if (typeof pattern !== "string" || /\/[/*]|#|--|\(\*/.test(pattern)) return undefined;
  return /(?<![\w$])[a-z_]\w*/i.exec(pattern)?.[0];
}
