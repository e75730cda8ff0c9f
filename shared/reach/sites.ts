// The lines of a file that have reach, old and new alike.
import { runsSomething } from "./commands.ts";
import { acts, REACH_TEXT, type Reach } from "./finding.ts";
import { spellOut } from "./imports.ts";
import { anyOf, type Language } from "./language.ts";
import { DESTROYS, IN_TEXT, SETS_UP } from "./languages/common.ts";
import { fetchTestFor } from "./manifests.ts";
import { definedBy, type Names } from "./names.ts";
import { ancestorsOf, blockOf, type Line } from "./outline.ts";
import { isTame, LONGEST, onlyCompares } from "./tame.ts";

export interface File {
  readonly path: string;
  readonly language: Language;
  readonly lines: readonly Line[];
  readonly names: Names;
}

export interface Site {
  readonly reach: Reach;
  /** The line that has the reach itself, when this one only calls it. */
  readonly origin: Line;
}

const GRAVEST_FIRST = Object.keys(REACH_TEXT) as Reach[];
const CLIMB = /["'`/\\\s=]\.\.(?=["'`/\\])|(?:\/|\bcd |-rf? |-C )\.\.(?=[\s;)]|$)/g;
const PARENT = /\.parent\b|\bdirname\(|\bfilepath\.Dir\(|\.getParent|\.Parent\b|deletingLastPathComponent/g;
const FROM_OWN_FILE = anyOf`__dirname __file__ __dir__ __DIR__ __FILE__ import\.meta BASH_SOURCE \$0 #file include_\w+! \$schema extends Include= relativePath path\s=\s"`;
const LOADS_MODULE = anyOf`(?:\b(?:require|require_relative|import|mock|doMock|importActual|requireActual|module))\s*[("'] from\s+\q`;
const MOCKED = /\b(?:patch|setattr)\(["'][\w.]{1,120}["']/;
/** A name that starts a line, or the tasks that a task needs. */
const BARE_CALL = /^\s*[a-z_]\w*(?![\w(.]|\s?=)|(?:: | :)[\w -]+$/g;
const CALL = /\b([A-Za-z_]\w*)(?=(\.\w{1,80}){0,3}!?\()/g;

export function sitesIn(file: File): Map<Line, Site> {
  const spelled = spellOut(file.lines, file.language);
  const ownFunctions = new Set(file.names.functions.values());
  const sites = new Map<Line, Site>();
  for (const line of file.lines) {
    const text = spelled[line.index] ?? "";
    if (text.trim() === "") continue;
    const reach = reachOf(file, line, text) ?? (runsUnknown(file, line, ownFunctions) ? "runs" : undefined);
    if (reach) sites.set(line, { reach, origin: line });
  }
  addCallers(file, sites);
  const fetches = fetchTestFor(file.path);
  for (const line of fetches ? file.lines.filter(fetches) : [])
    if (!sites.has(line)) sites.set(line, { reach: "fetches", origin: line });
  return sites;
}

function reachOf(file: File, line: Line, text: string): Reach | undefined {
  const { language, lines, names } = file;
  // A heading names its function without calling it.
  const name = names.functions.get(line);
  const used = (name ? text.replace(name, "") : text).replace(MOCKED, "");
  const signs = onlyCompares(line) ? language.signs.filter((each) => each !== IN_TEXT) : language.signs;
  const shown = GRAVEST_FIRST.filter((each) => signs.some((table) => table[each]?.test(used)));
  const reach = shown.find((each) => {
    const statement = blockOf(lines, line, 8).map((part) =>
      (each === "deletes" ? part.code : part.text).slice(0, LONGEST),
    );
    return line.text.length > LONGEST || !isTame(each, line, statement.join(" "), names);
  });
  if (shown.length === 0 && DESTROYS.test(used) && setsUp(file, line)) return "deletes";
  return reach ?? (climbsOut(file, line, text) ? "outside" : undefined);
}

/** By the file's name, a heading around the line, or the annotation above that. */
function setsUp({ path, lines }: File, line: Line): boolean {
  const headings = ancestorsOf(line).flatMap((each) => [each.code, lines[each.index - 1]?.code ?? ""]);
  return [path, line.code, ...headings].some((text) => SETS_UP.test(text));
}

function runsUnknown({ language, lines }: File, line: Line, ownFunctions: ReadonlySet<string>): boolean {
  const isContinued =
    lines[line.index - 1]?.text.endsWith("\\") &&
    !/[;&|]/.test(lines[line.index - 1]?.text.slice(-5) + line.text);
  const shell = isContinued ? undefined : language.shellIn?.(line);
  return shell !== undefined && runsSomething(shell, (name) => ownFunctions.has(name));
}

/** Whether `..` and its like lead out of the project, counted from the file or else from the top of the project. */
function climbsOut({ path, language }: File, line: Line, text: string): boolean {
  const dots = text.includes("..") ? (text.match(CLIMB)?.length ?? 0) : 0;
  const parents = (text.match(PARENT)?.length ?? 0) + Number(/\.parents\[(\d)/.exec(text)?.[1] ?? -1) + 1;
  if (dots + parents === 0 || LOADS_MODULE.test(text) || onlyCompares(line)) return false;
  const depth = path.split("/").length - 1;
  if (FROM_OWN_FILE.test(text))
    return (
      dots + Math.max(0, parents - (/__file__|__FILE__|\$0|SOURCE|meta\.url/.test(text) ? 1 : 0)) > depth
    );
  if (/cwd|Getwd|current_dir|MANIFEST_DIR/i.test(text) && !language.runsInPlace) return true;
  return dots > (language.runsInPlace ? depth : 0);
}

/** A call of a function that has reach has it too, and so has a call on a client or of a name for such a function. */
function addCallers({ lines, names, language }: File, sites: Map<Line, Site>): void {
  if (sites.size === 0) return;
  const callers = new Map<string, Line[]>();
  for (const line of lines) {
    // These languages call without brackets.
    const isBare = language.shellIn !== undefined || language.assignsLocally;
    const calls = Array.from(
      line.code.matchAll(CALL),
      ([, name = "", member]) => names.keyOf(name, line) + (member ? "." : ""),
    );
    const bare = isBare
      ? line.code
          .match(BARE_CALL)
          ?.join()
          .match(/[\w-]+/g)
      : undefined;
    // A function that is handed over, or a fixture that is asked for.
    const passed = line.code.match(/(?<=\(|, )\w+(?=[,)])/g) ?? [];
    for (const key of [
      ...calls,
      ...(bare ?? []),
      ...passed.map((name) => `${names.functions.has(line) ? name : names.keyOf(name, line)}()`),
    ]) {
      if (key === names.functions.get(line)) continue;
      callers
        .set(key, callers.get(key) ?? [])
        .get(key)
        ?.push(line);
    }
  }
  // A map's iterator also visits what is added on the way.
  for (const [line, site] of sites) {
    const scope = names.scopeOf(line);
    const owner = scope && acts(site.reach) ? names.functions.get(scope) : undefined;
    const held = site.origin === line ? definedBy(line).map((name) => names.keyOf(name, line)) : [];
    const isClient = site.reach === "network" || site.reach === "database";
    const keys = [
      ...(owner ? [owner, `${owner}()`] : []),
      ...held,
      ...(isClient ? held.map((key) => `${key}.`) : []),
    ];
    for (const key of keys) {
      for (const caller of callers.get(key) ?? []) if (!sites.has(caller)) sites.set(caller, site);
      callers.delete(key);
    }
  }
}
