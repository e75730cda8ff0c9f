// The commands and paths that a piece of code spells out. What it computes is left to the judge.

import { shellLine } from "../effects/effects.ts";
import type { Recorder } from "../effects/recorder.ts";
import { HOLE, type Language, type Literal, literalsIn } from "./literals.ts";
import { looksLikePath, mayBePath, recordLoosePath, type Use } from "./loose-paths.ts";

/** The code before the first argument of one of these calls. */
const callOf = (names: string): RegExp =>
  new RegExp(String.raw`(?:${names})\(\s*(?:(?:\w+\s*[=:]|[[({]|[\w.]{1,30}\()\s*){0,3}[bfr]{0,2}$`);

const RUNS = callOf(
  [
    String.raw`\b(?:system|[Pp]open|check_(?:call|output)|get(?:status)?output|create_subprocess_\w+)`,
    String.raw`\b(?:subprocess|sp)\.(?:run|call)|\b(?:exec(?:File|Sync|FileSync|Async|a)|spawn(?:Sync)?)`,
    // A regular expression and a database have an `exec` too.
    String.raw`(?<![.\w])(?:exec|run)|(?:child_?[pP]rocess|\bcp|^\))\.exec`,
  ].join("|"),
);
const SHELL_TEMPLATE = /(?<![\w$])\$\s*$/;
const DELETES = callOf(String.raw`\b(?:unlink|rmtree|rmdir|rm)(?:Sync)?|\bos\.remove`);
const WRITES = callOf(
  String.raw`(?:(?<![.\w])|\bBun\.)write|\b(?:(?:write|append)File(?:Sync)?|createWriteStream)`,
);
const OPENS = callOf(String.raw`\b(?:open|Path|file|read\w*|copy\w*|createReadStream)`);
const BUILDS_PATH = /(?:[^=!<>]=|\/|\b(?:join|resolve)\(.*,)\s*[bfr]{0,2}$/;
const NEXT_ARGUMENT = /^[\s,[]*,[\s[]*[bfr]{0,2}$/;
const GOES_ON = /^\s*[+%]/;
/** IPython's `!command`, and its `%%bash` cells. */
const ESCAPE_TO_SHELL = /^[ \t]*(?:!(?!=)(.+)|%%(?:ba)?sh\b.*\n([\s\S]*))/gm;

/** Where the code runs. */
export interface Surroundings {
  readonly recorder: Recorder;
  readonly cwd: string;
  startShell(source: string): void;
}

export function recordCode(code: string, language: Language, around: Surroundings): void {
  const literals = literalsIn(code, language);
  const seen = new Set<string>();
  for (const [index, literal] of literals.entries()) {
    if (RUNS.test(literal.before) || SHELL_TEMPLATE.test(literal.before)) {
      around.startShell(commandAt(literals, index));
      continue;
    }
    const use = useOf(literal, literals[index + 1]);
    const key = `${use} ${literal.text}`;
    if (!seen.has(key)) recordLiteral(literal.text, use, around);
    seen.add(key);
  }
  if (language !== "python") return;
  for (const [, line, cell] of code.matchAll(ESCAPE_TO_SHELL)) around.startShell(line ?? cell ?? "");
}

/** One literal is shell text; several in a row are a program and its arguments. */
function commandAt(literals: readonly Literal[], start: number): string {
  let end = start + 1;
  while (NEXT_ARGUMENT.test(literals[end]?.before ?? "")) end++;
  const words = literals
    .slice(start, end)
    .map(({ text, after }) => (GOES_ON.test(after) ? text + HOLE : text));
  if (words.length === 1) return words.join();
  return words
    .map((word) =>
      word
        .split(HOLE)
        .map((part) => shellLine([part]))
        .join(`"${HOLE}"`),
    )
    .join(" ");
}

/** Undefined when the code around the literal does not treat it as a path. */
function useOf({ before, after }: Literal, next: Literal | undefined): Use | undefined {
  const isWhole = !/^\s*[+%/]/.test(after);
  if (isWhole && (DELETES.test(before) || /^\)+\.(unlink|rmdir)\(/.test(after))) return "delete";
  const opens = OPENS.test(before);
  const hasWriteMode =
    /^\)*\s*,\s*(mode\s*=\s*)?$/.test(after) && /^([wax][bt+]*|r[bt]?\+b?)$/.test(next?.text ?? "");
  if (isWhole && (WRITES.test(before) || (opens && hasWriteMode) || /^\)+\.write_(text|bytes)\(/.test(after)))
    return "write";
  return opens || BUILDS_PATH.test(before) ? "read" : undefined;
}

function recordLiteral(text: string, use: Use | undefined, { recorder, cwd }: Surroundings): void {
  if (use === "delete" && text === "/") recordLoosePath(use, text, recorder, cwd);
  if (!mayBePath(text, recorder)) return;
  if (use === "write" || use === "delete") {
    recordLoosePath(text.includes(HOLE) ? "given" : use, text, recorder, cwd);
  } else if (looksLikePath(text, recorder, cwd)) {
    // A bare name in a list or a comparison, such as the files to skip, is not opened by being there.
    recordLoosePath(use ?? (text.includes("/") ? "read" : "given"), text, recorder, cwd);
  } else if (/^\S*\/\S*$|^\.\S+$/.test(text)) {
    recordLoosePath(use ?? "named", text, recorder, cwd);
  }
}
