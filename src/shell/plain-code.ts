// Inline code that needs no judge, since all that it does can be told from its text.
import { dirname, join, normalize, relative } from "node:path";
import { outputRoot } from "../../shared/build-output.ts";
import { asFileCommands } from "../code/file-calls.ts";
import type { PlainCode } from "../code/plain-code.ts";
import { plainJavaScript } from "../code/plain-javascript.ts";
import { plainPython } from "../code/plain-python.ts";
import { onlyImported } from "../code/python-imports.ts";
import { isLiteral, UNKNOWN } from "../effects/markers.ts";
import { alarmingWord } from "../programs/language/alarming-words.ts";
import type { Invocation } from "../programs/language/program.ts";
import { runsOwnProgram } from "../programs/language/tools.ts";
import { onlySubstitutes } from "../programs/text/perl.ts";
import {
  COMPUTING_MODULES,
  hasNoReach,
  isPythonModuleIn,
  MAX_LENGTH,
  pythonImports,
} from "./self-contained.ts";

/** Longer code may be more than the local model can read, so it is left out of the outline, as a heredoc is. */
const LONGEST_SCORED = 500;

/** Records what the code does if it is plain, and says whether it is. */
export function runsPlainCode(run: Invocation, code: string): boolean {
  // An address is held against the user's rules on sites, however it is used.
  if (code.length > MAX_LENGTH || code.includes("://") || !isLiteral(code)) return false;
  const isPlain = run.name === "perl" ? onlySubstitutes(run, code) : isPlainProgram(run, code);
  if (isPlain && code.length > LONGEST_SCORED) run.treats(code, "text");
  return isPlain;
}

function isPlainProgram(run: Invocation, code: string): boolean {
  // Another option could make it run more, as `-i` does with its input.
  if (!run.args.every((word) => !/^-./.test(word) || /^-([cepu]|-eval|-print)$/.test(word))) return false;
  if (/^python[\d.]*$/.test(run.name))
    return opensFiles(run, readPython(run, code)) || checksImports(run, code);
  if (!/^(node|bun|tsx)$/.test(run.name)) return false;
  // bunfig.toml can name files to load first.
  if (run.name === "bun") run.notes("runs-project-code");
  const commands = asFileCommands(code);
  for (const command of commands ?? []) run.delegates(command);
  return commands !== undefined || opensFiles(run, readJavaScript(code));
}

function opensFiles(run: Invocation, plain: PlainCode | undefined): boolean {
  if (!plain) return false;
  for (const path of plain.reads) run.touches("read", path, { literal: true });
  // What the code writes back need not be what it read, so it replaces the file with text that nobody has reviewed.
  for (const path of [...plain.edits, ...plain.makes])
    run.touches("write", path, { literal: true, waitsForInput: true, keeps: false, content: UNKNOWN });
  return true;
}

function readPython(run: Invocation, code: string): PlainCode | undefined {
  const plain = plainPython(code);
  if (!plain) return undefined;
  const imports = pythonImports(plain.rest);
  const modules = [...imports, ...(code.includes("pathlib") ? ["pathlib"] : [])];
  // Python looks for modules here first, so it could import what has just been written. Any other PYTHONPATH is a doubt.
  const places = run.hasVariable("PYTHONPATH") ? [run.cwd, join(run.cwd, "src")] : [run.cwd];
  for (const place of places)
    for (const name of modules) run.readDefinition(`${place}/${name.split(".", 1)}.py`);
  const isImportable = (path: string): boolean =>
    /\.(py[cd]?|so)$/.test(path) &&
    (places.includes(dirname(normalize(run.resolve(path)))) || path.includes("__"));
  // The review of new code takes what a command leaves in a build directory for the build's.
  const escapesReview = (path: string): boolean =>
    /\.([cm]?[jt]sx?|py)$/.test(path) && outputRoot(relative(run.cwd, run.resolve(path))) !== undefined;
  const isSafe =
    imports.every((name) => COMPUTING_MODULES.test(name)) &&
    !modules.some((name) => isPythonModuleIn(places, name, run.workspace)) &&
    ![...plain.edits, ...plain.makes].some((path) => isImportable(path) || escapesReview(path)) &&
    !plain.makes.some((path) => run.workspace.kindOf(run.resolve(path))) &&
    hasNoReach("inline.py", plain.rest);
  return isSafe ? plain : undefined;
}

/** It loads a package as a test would. A lone file may be a script, which does its work when it is loaded. */
function checksImports(run: Invocation, code: string): boolean {
  const isPackage = (name: string): boolean => {
    const parts = name.split(".");
    const [top = ""] = parts;
    if (parts.some((part) => /^(__main__|scripts?)$/.test(part) || alarmingWord([part]))) return false;
    const exists = (path: string): boolean => run.workspace.kindOf(run.resolve(path)) !== undefined;
    return [top, `src/${top}`].every(
      (path) =>
        run.readDefinition(`${path}.py`) === undefined && (!exists(path) || exists(`${path}/__init__.py`)),
    );
  };
  if (!onlyImported(code)?.every(isPackage)) return false;
  runsOwnProgram(run);
  return true;
}

function readJavaScript(code: string): PlainCode | undefined {
  const plain = plainJavaScript(code);
  return plain && hasNoReach("inline.js", plain.rest) ? plain : undefined;
}
