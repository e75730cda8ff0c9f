// Programs whose output follows from their arguments, so that a command built from it can be known.

import { posix } from "node:path";
import { isLiteral, isUnbounded, JOB, LISTED, obscure, TOKEN, UNKNOWN } from "../../effects/markers.ts";
import { INERT, PRINTS_TOKEN, reachesWith, reportsOnly } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "0": "\0", "\\": "\\" };
/** A format that is reused for every argument could otherwise grow with the square of the input. */
const LONGEST_OUTPUT = 65_536;

export const OUTPUT: ProgramTable = {
  echo: { syntax: "raw", inert: true, operands: "text", does: echo },
  printf: { syntax: "raw", inert: true, operands: "text", does: printf },
  "true false :": { syntax: "raw", inert: true, does: (run) => run.prints("") },
  pwd: { inert: true, does: (run) => run.prints(`${run.cwd}\n`) },
  dirname: { syntax: "gnu", inert: true, does: (run) => printsPaths(run, run.operands, posix.dirname) },
  basename: { syntax: "gnu", inert: true, options: { "-s --suffix": "value" }, does: basename },
  realpath: { syntax: "gnu", inert: true, operands: "name", does: realpath },
  readlink: {
    syntax: "gnu",
    inert: true,
    operands: "name",
    flags: { "-f -e -m --canonicalize": realpath },
  },
  date: reachesWith("-s --set", "sets the clock", {
    switches: "-juR --utc --rfc-3339",
    syntax: "gnu",
    options: { "-d --date -v -z": "value", "-r --reference": "name", "-f --file": "read" },
    attached: { "-I --iso-8601": "value" },
    does: date,
  }),
  seq: {
    inert: true,
    does: (run) => run.prints(run.args.some((arg) => /^-\D/.test(arg)) ? UNKNOWN : `${TOKEN}\n`),
  },
  "nproc whoami id uname uuidgen logname": PRINTS_TOKEN,
  "test [": { syntax: "raw", inert: true, does: test },
  "sleep usleep wait type which whereis whatis apropos times help ulimit": INERT,
  jobs: {
    switches: "-lnprs",
    operands: "value",
    does: (run) => run.args.join() === "-p" && run.prints(`${JOB}\n`),
  },
  umask: reportsOnly(/^(-[pS]|[0-7]*[2367])?$/, "lets everyone write to new files"),
  "yes expr factor numfmt cal ncal tty clear tput locale getconf sync": INERT,
  "caller errno unalias": INERT,
  ts: { inert: true, switches: "-imrs" },
  isutf8: { operands: "probe", switches: "-ilq" },
  combine: { operands: ["read", "value", "read"] },
  hash: reachesWith("-p", "changes what a command name runs"),
  "enable bind complete compgen compopt fc suspend logout": {
    does: (run) => run.reaches("changes or reveals the shell's state"),
  },
  "history atuin mcfly": { does: (run) => run.reaches("prints or changes the shell's history") },
};

function echo(run: Invocation): void {
  const start = run.args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = run.args.slice(0, Math.max(start, 0)).join("");
  const text = start < 0 ? "" : run.args.slice(start).join(" ");
  const ending = flags.includes("n") ? "" : "\n";
  if (flags.includes("e")) run.prints(expandEscapes(text) + ending);
  // Shells disagree on what a backslash means without `-e`.
  else run.prints(text.includes("\\") ? obscure(text) : text + ending);
}

function printf(run: Invocation): void {
  const [format = "", ...values] = run.args[0] === "--" ? run.args.slice(1) : run.args;
  const template = expandEscapes(format);
  let output = "";
  let used = 0;
  do {
    output += template.replace(/%[^a-zA-Z%]*[a-zA-Z%]/g, (directive) =>
      directive === "%%" ? "%" : formatted(directive, values[used++] ?? ""),
    );
  } while (used > 0 && used < values.length && output.length < LONGEST_OUTPUT);
  run.prints(used > 0 && used < values.length ? obscure(run.args.join("")) : output);
}

function formatted(directive: string, value: string): string {
  if (directive === "%s") return value;
  if (directive === "%b") return expandEscapes(value);
  return /^%[\d.]*[df]$/.test(directive) && /^[\d.\uFDD2]*$/.test(value) ? TOKEN : obscure(value);
}

function expandEscapes(text: string): string {
  return text.replace(/\\(\d+|.)/gs, (_, code: string) => ESCAPES[code] ?? UNKNOWN);
}

function printsPaths(run: Invocation, paths: readonly string[], change: (path: string) => string): void {
  const lines = paths.map((path) =>
    isUnbounded(path) || path.includes(LISTED) ? obscure(path) : change(path),
  );
  run.prints(`${lines.join("\n")}\n`);
}

function basename(run: Invocation): void {
  const takesMany = run.has("-a --multiple -s --suffix");
  const suffix = takesMany ? run.value("-s --suffix") : run.operands[1];
  const paths = takesMany ? run.operands : run.operands.slice(0, 1);
  if (isLiteral(suffix ?? "")) printsPaths(run, paths, (path) => posix.basename(path, suffix));
}

function realpath(run: Invocation): void {
  if (!run.has("--relative-to --relative-base")) printsPaths(run, run.operands, (path) => run.resolve(path));
}

function date(run: Invocation): void {
  const format = run.operands.find((operand) => operand.startsWith("+"));
  // BSD's `-j` parses a date without setting it.
  if (!run.has("-j") && run.operands.some((operand) => operand !== format)) run.reaches("sets the clock");
  run.prints(`${format?.slice(1).replace(/%[-_0^#:]*\d*[a-zA-Z]/g, TOKEN) ?? TOKEN}\n`);
}

function test(run: Invocation): void {
  run.args.forEach((arg, index) => {
    if (/^-[bcdefghkprsuwxGLNOS]$/.test(run.args[index - 1] ?? "")) run.touches("name", arg);
    // The shell evaluates a subscript, and with it any substitution inside.
    if (run.args[index - 1] === "-v" && !/^\w+$/.test(arg)) run.unknown("evaluates a subscript");
  });
  run.prints("");
}
