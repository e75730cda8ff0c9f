// Code that can be seen to keep to itself: the reader of written code finds no reach in it, and it calls none that is unread.
import { isBuiltin } from "node:module";
import { dirname, extname, join } from "node:path";
import type { WorkspaceFacts } from "../programs/language/program.ts";
import { realPath } from "../workspace/real-path.ts";

/** Reading takes about a millisecond for each 2 KB, on the main thread. */
export const MAX_LENGTH = 32 * 1024;

const PYTHON_IMPORT = /\bfrom[ \t]+([\w.]+)[ \t]+import\b|\bimport[ \t]+([^\n;#]*)/g;
const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`]([^"'`]*)|\b(?:import|require)\s*\(/g;
/** The reader passes a command that only builds or runs other code of the project. */
const STARTS_PROCESS =
  /subprocess|child_process|\bexeca\b|\bzx\b|\$`|\b(system|popen|spawn\w*|Command|Worker)\s*\(/;

/** Which files such a script opens cannot be told, so a secret or a restricted path may be among them. */
const LISTS_FILES = /\b(r?glob\w*|iglob|[fo]?walk|iterdir|listdir|scandir|readdir\w*|opendir\w*|Glob)\s*\(/;
/** The reader knows what the standard library reaches, but not every package. These only compute, or build the project. */
const KNOWN_PACKAGES =
  /^(numpy|pandas|polars|scipy|sympy|matplotlib|seaborn|sklearn|PIL|openpyxl|docx|pypdf|bs4|lxml|jinja2|markdown|pydantic|jsonschema|toml\w*|yaml|js-yaml|dateutil|tabulate|tqdm|rich|click|typer|zod|ajv|lodash|chalk|semver|marked|typescript|vite|esbuild|rollup|commander|yargs)$/;
const PYTHON_STANDARD =
  /^(__future__|abc|argparse|array|asyncio|cmath|contextlib|copy|dataclasses|enum|fnmatch|gzip|io|logging|numbers|os|pathlib|platform|sqlite3|tempfile|timeit|traceback|types|typing|unittest|warnings|xml|zoneinfo)$/;

export const COMPUTING_MODULES =
  /^(json|sys|re|math|statistics|decimal|fractions|random|collections|itertools|functools|operator|string|textwrap|pprint|difflib|datetime|time|calendar|csv|ast|tomllib|yaml|hashlib|struct|zlib|binascii|heapq|bisect|uuid|unicodedata|html|base64|urllib\.parse)$/;

/** `name` is its path from the top of the project. What it imports from the project is unread, so there must be none. */
export function isSelfContained(
  path: string,
  name: string,
  text: string,
  cwd: string,
  disk: WorkspaceFacts,
): boolean {
  if (text.length > MAX_LENGTH || STARTS_PROCESS.test(text) || LISTS_FILES.test(text)) return false;
  const directory = dirname(path);
  if (extname(path) === ".py") {
    const root = dirname(disk.findUp(directory, "pyproject.toml") ?? join(cwd, "pyproject.toml"));
    const places = [directory, cwd, root].flatMap((place) => [place, join(place, "src"), join(place, "lib")]);
    // A script can name packages for uv to fetch, and can add to where modules are looked for.
    if (/^# \/\/\/ script|\bsys\.path\b|\bimportlib\b|\brunpy\b/m.test(text)) return false;
    if (
      pythonImports(text).some((module) => !isKnownToPython(module) || isPythonModuleIn(places, module, disk))
    )
      return false;
  } else if (!/\.[cm]?[jt]s$/.test(path)) return false;
  else if (
    ![...text.matchAll(JAVASCRIPT_IMPORT)].every(([, module]) => isDependency(module, directory, disk))
  )
    return false;
  return hasNoReach(name, text);
}

export function pythonImports(code: string): string[] {
  return [...code.matchAll(PYTHON_IMPORT)].flatMap(
    ([, from, names = ""]) => from ?? names.split(",").map((name) => name.trim().replace(/\s+as\s+\w+$/, "")),
  );
}

function isKnownToPython(module: string): boolean {
  const [top = ""] = module.split(".");
  return [COMPUTING_MODULES, PYTHON_STANDARD, KNOWN_PACKAGES].some(
    (names) => names.test(module) || names.test(top),
  );
}

export function isPythonModuleIn(places: readonly string[], module: string, disk: WorkspaceFacts): boolean {
  const [top = ""] = module.split(".");
  return places.some((place) => [top, `${top}.py`].some((name) => disk.kindOf(join(place, name))));
}

/** A built-in module, or a known, installed package that is no link to one of the project's own. */
function isDependency(module: string | undefined, directory: string, disk: WorkspaceFacts): boolean {
  const name = /^(@[\w.-]+\/)?\w[\w:.-]*/.exec(module ?? "")?.[0];
  if (name === undefined || module?.includes("..")) return false;
  if (isBuiltin(name)) return true;
  if (!KNOWN_PACKAGES.test(name)) return false;
  const installed = disk.findUp(directory, `node_modules/${name}`);
  return installed !== undefined && realPath(installed).includes("/node_modules/");
}

export function hasNoReach(path: string, text: string): boolean {
  const { readChange }: typeof import("../../shared/reach/reach.ts") = require("../../shared/reach/reach.ts");
  const reading = readChange({ path, text });
  return reading.kind === "read" && reading.findings.length === 0;
}
