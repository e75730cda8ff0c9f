// Reach that the code itself shows to be harmless.
import type { Reach } from "./finding.ts";
import { anyCaseOf, anyOf } from "./language.ts";
import { type Names, namesIn } from "./names.ts";
import type { Line } from "./outline.ts";

/** A new, private directory or file. The system's temporary directory itself is shared, and so is not one. */
export const MAKES_TEMPORARY = anyOf`
  mk[ds]temp mktemp\b mktmpdir MkdirTemp CreateTemp (?:\bt|\bb|\btb|\bioutil)\.Temp(?:Dir|File)\( Temporary(?:Directory|File) NamedTemp tempdir\(\) TempDir::new
  [cC]reateTemp(?:Directory|File|Subdirectory) Tempfile\.(?:new|create) tempnam\( GetTempFileName tmp_path(?:_factory)?\b
  (?:\btmpdir|\btemp_dir|\bGetTempPath|\bgettempdir)\(\).*(?:Date\.now|[rR]andom|[uU]uid|UUID|NewGuid|process::id|\.pid)`;
const MAY_LEAVE = anyCaseOf`\.\.[/"'\\] parent dirname \.dir\( \|\| \?\? \sor\s \s\?\s \selse\s :- \.replace \.split getenv environ \.env\b [,(/]\s*\q/`;
/** Words that join, convert or name a path without choosing another. */
const PLUMBING =
  /^(?:path|Path|Paths|filepath|os|fs|fsp|promises|std|shutil|File|Files|FileUtils|Directory|join|Join|Combine|str|name|Name|f|toFile|to_path_buf|unwrap|ok|expect|recursive|force|ignore_errors|missing_ok|True|Cleanup|addCleanup|after(?:Each|All)|rm\w*|rf?|[rR]emove\w*|unlink\w*|[dD]elete\w*|trap|EXIT|require|NoError)$/;
/** A longer line is never tame. */
export const LONGEST = 400;
const MOST_STEPS = 4;
const MOST_DEFINITIONS = 6;

/** git commands that lose nothing. */
const QUERIES = anyOf`
  [([]\s*(?:[\w.()]+,\s*)?\qgit(?:\q\)?(?:,|\s*\.args?\()\s*&?\[?\s*\q|\s)(?:status|diff|log|show|rev-parse|rev-list|describe|ls-files|ls-tree|cat-file|merge-base|for-each-ref|show-ref|diff-tree|check-ignore|check-ref-format|init|add|fetch|--version)(?:\q|\s[\w\s=%.-]+\q)`;
/** Rows that a key picks out are an application's ordinary work, and empty nothing. */
const BY_KEY = anyCaseOf`(?:delete\s+from|update)\s[^;]*[^;]*\swhere\s+(?:\w*_)?(?:id|key|uuid)\s*=\s*(?:\?|\$\w|:\w|@\w|[%]s)(?!.*\sor\s)`;
const ANOTHER_STATEMENT = anyCaseOf`drop truncate ;\s*(?:delete|update) delete\s.*delete\s`;
const OWN_SERVER = anyOf`fetch\(\s*\q/\w (?:\bts|\bsrv|[sS]erver)\.(?:URL|url|uri\(\)|port)\b`;
export const LOOPBACK = anyOf`\qhttps?://(?:localhost|127\.0\.0\.1|\[::1\])[:/"']`;
const CHANGES = anyCaseOf`delete post put patch reset drop flush purge method`;
/** A value that is only compared or searched for. */
const COMPARED = anyOf`
  ^\s*(?:expect\(|assert\w*[\s!.(]|self\.assert|Assert\.|require\.(?:Equal|Contains)|t\.(?:Error|Fatal|Log)f?\(|(?:want|expected)\w*\s*:?=?\s)
  \.to(?:Be|Equal|Contain|Match)\w*\( (?:\.(?:starts_?[wW]ith|includes|contains)|strings\.(?:Contains|HasPrefix))\(`;

export function isTame(reach: Reach, line: Line, statement: string, names: Names): boolean {
  if (reach === "deletes") return isTemporary(line, line.last > line.index ? statement : line.code, names, 0);
  if (reach === "runs") return QUERIES.test(statement) && !/--output|[;&|]\s?\w+\s?[(\s]\S/.test(statement);
  if (reach === "database") return BY_KEY.test(statement) && !ANOTHER_STATEMENT.test(statement);
  if (reach !== "network") return false;
  return OWN_SERVER.test(statement) || (LOOPBACK.test(statement) && !CHANGES.test(statement));
}

/** Whether a line only mentions a path, a statement or a name, in a comparison that calls nothing else with it. */
export function onlyCompares(line: Line): boolean {
  return (
    COMPARED.test(line.text) &&
    !/(?:exec|query|run|open|read|write|cop|rename|move)\w{0,20}\(/i.test(line.code)
  );
}

/** Whether every name in the code leads to a directory that the file made for itself. */
function isTemporary(line: Line, code: string, names: Names, steps: number): boolean {
  if (steps > MOST_STEPS || line.text.length > LONGEST || MAY_LEAVE.test(line.text)) return false;
  const used = namesIn(code).filter((name) => !PLUMBING.test(name) || isVariable(name, line, code, names));
  // With a quote before any name, the path starts as a literal and is not inside the directory.
  if (used.length === 0 || used.length > 3 || /\(\s*""|""\s*\+?\s*""/.test(code.replace(/expect\(.*/, "")))
    return false;
  return used.every((name) => {
    if (name === "tmp_path" || name === "tmpdir")
      return !code.includes(`${name}(`) && !isAssigned(name, line, names);
    const values = names.definitionsOf(names.keyOf(name, line));
    if (values.length === 0 || values.length > MOST_DEFINITIONS) return false;
    return values.every((value) => {
      if (names.functions.has(value) || value.text.length > LONGEST) return false;
      if (MAKES_TEMPORARY.test(value.text)) return !MAY_LEAVE.test(value.text);
      return (
        value !== line && isTemporary(value, value.code.slice(value.code.indexOf("=") + 1), names, steps + 1)
      );
    });
  });
}

/** `path` is a module in `path.join(a)`, and a variable in `rm(path)`. */
function isVariable(name: string, line: Line, code: string, names: Names): boolean {
  return (
    /^(?:path|name|f)$/.test(name) &&
    !code.includes(`.${name}`) &&
    names.definitionsOf(names.keyOf(name, line)).length > 0 &&
    !code.includes(`${name}.join`)
  );
}

function isAssigned(name: string, line: Line, names: Names): boolean {
  const values = names.definitionsOf(names.keyOf(name, line));
  return values.length !== 1 || values.some((value) => !names.functions.has(value));
}
