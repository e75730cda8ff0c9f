// Filters for JSON, YAML and XML.

import type { Invocation, ProgramTable } from "../language/program.ts";

export const STRUCTURED: ProgramTable = {
  // Several options take two values.
  "jq gojq jaq": { syntax: "raw", does: jq },
  "yq tomlq xq": {
    switches: "-cCejMnNPry --no-doc",
    options: {
      "-o --output-format -p --input-format -I --indent": "value",
      "--expression": readsFilter,
    },
    does: yq,
  },
  xmllint: {
    switches: "--noout --valid --noblanks --nonet --html --recover",
    syntax: "words",
    options: { "-o --output": "write", "--xpath": "text", "--schema --relaxng --dtdvalid": "use" },
    operands: "read",
    does: (run) => run.args.some((arg) => /^(https?|ftp):/i.test(arg)) && run.reaches("fetches a document"),
  },
};

/** A filter in jq's language, or in yq's, which can also load files. */
export function readsFilter(run: Invocation, filter: string): void {
  run.treats(filter, "text");
  if (/(?<![.\w$"])(str)?env(subst)?\b(?!\s*:)|\$\s*ENV\b/.test(filter))
    run.raise("inherits-secret", "reads the environment");
  if (/(?<![.\w$"])((import|include)\s*"|(load\w*|eval|system)\s*\()/.test(filter)) {
    run.unknown("has a filter that loads other files");
  }
}

function jq(run: Invocation): void {
  const operands: string[] = [];
  for (let index = 0; index < run.args.length; index++) {
    const arg = run.args[index] ?? "";
    if (/^--(slurpfile|rawfile|argfile)$/.test(arg)) run.touches("read", run.args[index + 2] ?? "");
    if (/^--(arg|argjson|slurpfile|rawfile|argfile)$/.test(arg)) index += 2;
    else if (arg === "--indent" || arg === "-L") index++;
    else if (/^-(?=[a-zA-Z]+$).*[fi]|^--(from-file|in-place)/.test(arg)) {
      run.unknown("takes its filter from a file, or edits in place");
    } else if (!/^--?[a-zA-Z][\w-]*$|^--$/.test(arg)) operands.push(arg);
  }
  const [filter = "", ...paths] = operands;
  readsFilter(run, filter);
  for (const path of paths) run.touches("read", path);
}

function yq(run: Invocation): void {
  const operands = run.operands.slice(/^(e|ea|eval|eval-all)$/.test(run.operands[0] ?? "") ? 1 : 0);
  const first = operands[0] ?? "";
  // The filter may be left out.
  const isFile =
    run.workspace.kindOf(run.resolve(first)) === "file" || /^(?!env\b)[~/\w][^\s(]*[./]\w+$/.test(first);
  if (!isFile) readsFilter(run, operands.shift() ?? "");
  const access = run.has("-i --inplace --in-place") ? "write" : "read";
  for (const path of operands) run.touches(access, path, { keeps: true });
}
