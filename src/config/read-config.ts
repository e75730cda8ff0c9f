// From the config file's bytes to a Config: text, then syntax here, then values in `check-config.ts`.
import type { Node, ParseError } from "jsonc-parser";
import { locator, parseVersion, type Reading, type Version } from "../workspace/file-version.ts";
import { jsonc } from "../workspace/jsonc.ts";
import type { Config } from "./settings.ts";
import { STARTER_CONFIG, STARTERS } from "./starter.ts";

const SYNTAX_ERRORS: Readonly<Record<string, string>> = {
  InvalidSymbol:
    "this is not JSON, which takes text in straight double quotes, numbers in digits, and plain spaces",
  InvalidEscapeCharacter: "a backslash must be written twice in JSON, as in \\\\b",
  UnexpectedEndOfString: "a closing quote is missing",
  UnexpectedEndOfComment: "a comment is not closed",
  PropertyNameExpected: "a key in double quotes is expected",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing, so the file may be cut short",
  CloseBracketExpected: "a closing ] is missing, so the file may be cut short",
  EndOfFileExpected: "there is more text after the closing }",
};

export function readConfig(version: Version): Reading<Config> {
  return parseVersion(version, STARTER_CONFIG, parseConfig);
}

function parseConfig(text: string, path: string): Reading<Config> {
  // Loading zod takes 20 ms of omp's start, which the untouched starter file can do without.
  const starter = STARTERS.get(text);
  if (starter) return { value: starter, warnings: [] };
  const locate = locator(text, path);
  const root = parseObject(text);
  if ("cause" in root)
    return { value: STARTER_CONFIG, warnings: [], broken: `${locate(root.offset)}: ${root.cause}` };
  const { checkConfig }: typeof import("./check-config.ts") = require("./check-config.ts");
  return checkConfig(root, locate);
}

function parseObject(text: string): Node | { offset: number; cause: string } {
  const { parseTree, printParseErrorCode } = jsonc();
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    return { offset: 0, cause: "brackets are nested too deeply" };
  }
  const [first] = errors;
  if (first) {
    const code = printParseErrorCode(first.error);
    return { offset: first.offset, cause: SYNTAX_ERRORS[code] ?? `this is not valid JSON (${code})` };
  }
  if (!root) return { offset: 0, cause: "the file is empty. For the default settings, write {}" };
  return root.type === "object" ? root : { offset: root.offset, cause: "the settings must be inside { }" };
}
