// The input of a tool that the gate does not know, such as an MCP server's. Only names say what a value is.

import type { Language } from "../../code/literals.ts";
import { looksLikePath, mayBePath, recordLoosePath, type Use } from "../../code/loose-paths.ts";
import { shellLine } from "../../effects/effects.ts";
import { type Recorder, TooComplex } from "../../effects/recorder.ts";
import { startOf } from "./bash.ts";
import { type Input, isInput, isTextList, MAX_CODE_LENGTH, recordProgram, recordShell } from "./record.ts";

const MAX_VALUES = 100_000;

// Names are matched as lower-case words with spaces between them.
const COMMAND_FIELD = /\b(commands?|cmds?|cmdline|command line|shell|bash|argv)$/;
const CODE_FIELD = /\b(code|script|expression|function)$/;
const PATH_FIELD =
  /\b(paths?|files?|file ?names?|filepaths?|dirs?|director(y|ies)|folders?|cwd|root|program|source|src|destination|dest|dst)$/;
const PROSE_FIELD =
  /\b(body|title|text|contents?|message|description|summary|comment|note|prompt|query|pattern|subject|reason|string|code|exclude\w*|ignore\w*)\b/;
const OUTPUT_FIELD = /\b(out|output|save|dest|destination|dst|new)\b/;
const INPUT_FIELD = /\b(source|src|from|input|old)\b/;
const RUNNING_TOOL = /\b(run|exec|execute|eval|evaluate|shell|bash|terminal|repl)\b/;
const SHELL_TOOL = /\b(shell|bash|sh|terminal|command)\b/;
const ON_FILES = String.raw`( \w+){0,2} (files?|dir|directory|folder|path)\b`;
const DELETING_TOOL = new RegExp(
  String.raw`\b(delete|remove|move|rename)${ON_FILES}|\b(delete|remove|rm|unlink|move)$`,
);
const WRITING_TOOL = new RegExp(
  String.raw`\b(write|edit|create|save|append|update|patch)${ON_FILES}|\b(write|edit|append|mkdir)$`,
);

interface Field {
  readonly name: string;
  readonly value: unknown;
  /** The object that holds it. */
  readonly owner: Input;
}

export function recordFreeForm(tool: string, input: unknown, recorder: Recorder): void {
  const toolName = wordsOf(tool);
  const fields: Field[] = [{ name: "", value: input, owner: {} }];
  const seen = new Set<string>();
  let programText = 0;
  for (const field of fields) {
    const { name, value, owner } = field;
    const language = languageOf(field, toolName);
    const programs = language ? programsIn(field) : [];
    for (const program of programs) {
      programText += program.length;
      if (programText > MAX_CODE_LENGTH) throw new TooComplex();
      if (language === "shell") recordShell(program, recorder, startOf({ cwd: owner.cwd }, recorder));
      else if (language) recordProgram(program, language, recorder);
    }
    if (programs.length > 0) continue;
    if (typeof value === "string" && !seen.has(`${name}\0${value}`)) {
      seen.add(`${name}\0${value}`);
      recordValue(value, name, toolName, recorder);
    }
    for (const inner of fieldsOf(field)) if (fields.push(inner) > MAX_VALUES) throw new TooComplex();
  }
}

function fieldsOf({ name, value, owner }: Field): Field[] {
  if (Array.isArray(value)) return value.map((item) => ({ name, value: item, owner }));
  if (!isInput(value)) return [];
  return Object.entries(value).map(([key, inner]) => ({ name: wordsOf(key), value: inner, owner: value }));
}

/** Code that a tool only stores or shows is prose. */
function languageOf({ name, owner }: Field, tool: string): "shell" | Language | undefined {
  if (COMMAND_FIELD.test(name)) return "shell";
  if (!CODE_FIELD.test(name) || !RUNNING_TOOL.test(tool)) return undefined;
  const hint = `${tool} ${typeof owner.language === "string" ? wordsOf(owner.language) : ""}`;
  if (/\b(i?python|py|jupyter)\b/.test(hint)) return "python";
  const isScript = name.endsWith("script") && !/\b(evaluate|browser|js|javascript|node)\b/.test(hint);
  return isScript || SHELL_TOOL.test(hint) ? "shell" : "javascript";
}

function programsIn({ name, value, owner }: Field): string[] {
  const args = owner.args ?? owner.arguments;
  if (typeof value === "string") return [isTextList(args) ? `${value} ${shellLine(args)}` : value];
  if (!isTextList(value) || value.length === 0) return [];
  return name.endsWith("s") || /\s/.test(value[0] ?? "") ? value : [shellLine(value)];
}

function recordValue(text: string, field: string, tool: string, recorder: Recorder): void {
  const isProse = PROSE_FIELD.test(field) && !/^(?!exclude|ignore).*\b(path|file)s?$/.test(field);
  if (PATH_FIELD.test(field) && !isProse) {
    // `source` and its like may as well hold a sentence.
    const isPath = /\s/.test(text) && !/path|file|dir/.test(field) ? looksLikePath : mayBePath;
    if (text === "/" || isPath(text, recorder)) recordLoosePath(useOf(field, tool), text, recorder);
  } else if (looksLikePath(text, recorder)) {
    recordLoosePath(isProse ? "named" : useOf(field, ""), text, recorder);
  } else if (/^\S*\/\S*$/.test(text.slice(0, 256)) && mayBePath(text, recorder)) {
    recordLoosePath("named", text, recorder);
  }
}

function useOf(field: string, tool: string): Use {
  if (OUTPUT_FIELD.test(field)) return "write";
  if (/^(cwd|root)$/.test(field)) return "given";
  if (DELETING_TOOL.test(tool)) return "delete";
  return WRITING_TOOL.test(tool) && !INPUT_FIELD.test(field) ? "write" : "read";
}

function wordsOf(name: string): string {
  return name
    .slice(-200)
    .replace(/([a-z])(?=[A-Z])|[\W_]+/g, "$1 ")
    .toLowerCase()
    .trim();
}
