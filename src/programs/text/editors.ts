// Programs that compare, patch and edit files.

import { isLiteral } from "../../effects/markers.ts";
import { edits } from "../files/overwrite.ts";
import { notUnderstood, reaches, touchesOperands } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";

export const EDITORS: ProgramTable = {
  "diff colordiff": {
    syntax: "gnu",
    inert: true,
    options: {
      "-U -C -W --width -L --label -x --exclude": "value",
      "-I --ignore-matching-lines": "text",
      "--from-file --to-file": "value",
    },
    does: compares,
  },
  cmp: {
    syntax: "gnu",
    inert: true,
    does: (run) => touchesOperands(run, run.has("-l --verbose -b --print-bytes -x") ? "read" : "probe"),
  },
  "diff3 sdiff delta difft": {
    switches: "-mnsw --side-by-side --line-numbers",
    options: { "-o --output": "write", "--diff-program --pager": "shell" },
    operands: "read",
  },
  patch: {
    switches: "-flNstuv",
    syntax: "gnu",
    options: {
      "-p --strip -F --fuzz -i --input": "value",
      "-d --directory": "cwd",
      "-o --output -r --reject-file -B --prefix": "write",
    },
    operands: [edits, "value"],
    does(run) {
      const file = run.value("-i --input") ?? run.operands[1];
      if (run.has("--dry-run")) run.touches("read", file ?? "-");
      else appliesPatch(run, file, run.value("-p --strip"));
    },
  },
  "vi vim nvim view ex ed nano pico emacs emacsclient micro hx kak joe": {
    options: { "-c --cmd --eval": "text" },
    operands: "mention",
    does: notUnderstood("is an editor, which can change any file and start commands"),
  },
  "code code-insiders codium cursor subl zed idea mate": reaches("opens or changes the user's editor"),
};

function compares(run: Invocation): void {
  const access = run.has("-q --brief") ? "probe" : "read";
  // Without `-r` it still compares the files directly inside a directory.
  const details = { recursive: true, search: { exclude: run.values("-x --exclude") } };
  for (const path of [...run.operands, ...run.values("--from-file --to-file")])
    run.touches(access, path, details);
}

/** Records the files that a unified diff changes. It comes from `file`, or else from standard input. */
export function appliesPatch(run: Invocation, file: string | undefined, strip: string | undefined): void {
  run.touches("read", file ?? "-");
  const patch = file === undefined || file === "-" ? run.stdin : run.readDefinition(file);
  const headers = [...(patch ?? "").matchAll(/^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm)];
  const changesMore =
    /^(rename|copy|old mode|new file mode 12|deleted file|GIT binary|Index:|\*\*\* |(---|\+\+\+) ")/m;
  const sections = patch?.match(/^diff /gm)?.length ?? 0;
  const isPlain =
    patch !== undefined && isLiteral(patch) && !changesMore.test(patch) && sections <= headers.length;
  if (!isPlain || headers.length === 0 || strip === undefined || run.has("-R --reverse")) {
    run.unknown("changes files that only the patch names");
  }
  const stripped = (path: string): string =>
    path
      .split("/")
      .slice(Number(strip ?? 0))
      .join("/");
  for (const [, before = "", after = ""] of headers) {
    if (before !== "/dev/null")
      run.touches(after === "/dev/null" ? "delete" : "write", stripped(before), { keeps: true });
    if (after !== "/dev/null" && stripped(after) !== stripped(before)) edits(run, stripped(after));
  }
}
