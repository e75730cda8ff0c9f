// Programs that print files or their input, whole or changed.

import { isLiteral, NUMBERED, TOKEN } from "../../effects/markers.ts";
import { passesListing } from "../files/listings.ts";
import { edits, writesLast } from "../files/overwrite.ts";
import { INERT, notUnderstood, reaches } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";

const READER: Program = { syntax: "gnu", inert: true, operands: "read" };

export const FILTERS: ProgramTable = {
  cat: { ...READER, does: cat },
  "head tail": {
    ...READER,
    options: { "-n --lines -c --bytes --pid": "value" },
    does: lineFilter("-c --bytes -v --verbose"),
  },
  tac: { ...READER, does: lineFilter("-s --separator") },
  sort: {
    switches:
      "-bcCdfghimMnrRsuVz --reverse --unique --stable --numeric-sort --human-numeric-sort --version-sort",
    syntax: "gnu",
    options: {
      "-k --key -t --field-separator -S --buffer-size --parallel": "value",
      "-o --output": writesLast,
      "-T --temporary-directory": "write",
      "--compress-program": "shell",
    },
    operands: "read",
    does: lineFilter("--debug"),
  },
  uniq: {
    switches: "-cdDiuz --repeated --unique",
    syntax: "gnu",
    options: { "-f --skip-fields -s --skip-chars -w --check-chars": "value" },
    operands: ["read", "write"],
    does: lineFilter("-c --count"),
  },
  shuf: {
    switches: "-erz",
    syntax: "gnu",
    options: { "-n --head-count -i --input-range": "value", "-o --output": writesLast },
    operands: "read",
  },
  cut: {
    ...READER,
    options: { "-b --bytes -c --characters -d --delimiter -f --fields": "value" },
    does: (run) => run.stdin === NUMBERED && run.args.join("") === "-d:-f1" && run.prints(`${TOKEN}\n`),
  },
  paste: { ...READER, options: { "-d --delimiters": "value" } },
  nl: { ...READER, options: { "-b -n -s -v -w": "value" } },
  "rev fold fmt pr expand unexpand comm join tsort column colrm od hexdump hd hexyl strings look ul": READER,
  "ptx uuencode": { operands: ["read", "write"] },
  "pv glow ccat pygmentize": {
    options: { "-o --output": "write" },
    operands: "read",
    does: (run) => run.unfamiliar(),
  },
  tr: { ...INERT, syntax: "gnu", operands: "text" },
  // BSD's takes its files as options, where GNU's `-i` is a bare flag.
  "base64 base32 basenc": {
    switches: "-dD --decode --ignore-garbage --base64 --base32",
    syntax: "gnu",
    options: { "-w --wrap -b": "value", "-o --output": "write", "--input": "read" },
    attached: { "-i": "read" },
    operands: "read",
  },
  xxd: {
    switches: "-a -p -r -i -b -u -e -E -ps",
    syntax: "words",
    options: { "-c -cols -g -l -len -s -seek -o -n": "value" },
    operands: ["read", "write"],
  },
  iconv: {
    switches: "-cls",
    options: { "-f --from-code -t --to-code": "value", "-o --output": "write" },
    operands: "read",
  },
  "dos2unix unix2dos": { switches: "-kq", operands: edits },
  "less more most": {
    switches: "-FiNrRSX",
    options: { "-o -O --log-file --LOG-FILE": "write", "-p --pattern": "text" },
    operands(run, operand) {
      if (!operand.startsWith("+")) run.touches("read", operand);
      else if (!/^\+(\d*[GFg]?|\/\w+)$/.test(operand)) run.unknown("is given a command to run");
    },
  },
  "bat batcat": {
    switches: "-Anp --number --show-all",
    options: {
      "-l --language -r --line-range --style --theme --paging -H --highlight-line": "value",
      "--pager": "shell",
    },
    operands: "read",
  },
  "man info": {
    switches: "-afksw",
    options: { "-P --pager": "shell", "-o --output": "write" },
    attached: { "-H --html": "shell" },
    operands: "read",
  },
  bc: { inert: true, operands: "read" },
  "dc m4": { operands: "read", does: notUnderstood("runs a language that can start commands") },
  envsubst: reaches("prints values from the environment"),
};

function cat(run: Invocation): void {
  if (run.args.some((arg) => /^-./.test(arg))) return;
  const parts = (run.operands.length > 0 ? run.operands : ["-"]).map((operand) => {
    if (operand === "-" || operand === "/dev/stdin") return run.stdin;
    return operand === "/dev/null" ? "" : undefined;
  });
  if (parts.every((part) => part !== undefined)) run.prints(parts.join(""));
}

/** It prints some of its input's lines as they are, unless given one of these options. */
function lineFilter(changingOptions: string): (run: Invocation) => void {
  return (run) => {
    if (run.operands.length > 0 || run.has(changingOptions) || !run.args.every(isLiteral)) return;
    if (run.stdin === NUMBERED && /^(head|tail)( -n)?( -?\d+)?$/.test([run.name, ...run.args].join(" ")))
      run.prints(NUMBERED);
    else passesListing(run);
  };
}
