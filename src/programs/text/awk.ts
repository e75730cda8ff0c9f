// awk is not parsed. Its few ways out are looked for in the raw text, so that no quoting can hide one.

import { isUnbounded } from "../../effects/markers.ts";
import { notUnderstood } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { runsInput } from "../language/tools.ts";

export const AWK: ProgramTable = {
  "awk gawk mawk nawk": {
    optionsFirst: true,
    switches: "-b --posix --csv",
    options: {
      "-F --field-separator -v --assign": "value",
      "-e --source": "text",
      "-f --file -E --exec -l --load -W": notUnderstood("takes code from a file"),
      "-i --include": (run, library) => {
        if (library !== "inplace") run.unknown("takes code from a file");
      },
    },
    does: awk,
  },
};

const WAYS_OUT = /system\s*[(\\]|\bARGV\b|\bSYMTAB\b|@(load|include|\w+\s*\()|\bextension\s*\(/;
/** A `print` statement as far as it is plain: strings, names, arithmetic, and lines that clearly go on. */
const PLAIN_STATEMENT = /(?:"(?:[^"\\\n]|\\.)*"|(?:[,?:(]|&&|\\)\s*\n|[^"/#;}\n>|]){0,500}/y;
const LITERAL_TARGET = />>?\s*"([^"\\]*)"\s*(?:[;}\n]|$)/y;

function awk(run: Invocation): void {
  const operands = [...run.operands];
  const inOptions = run.has("-e --source -f --file -E --exec");
  for (const program of inOptions ? run.values("-e --source") : operands.splice(0, 1)) {
    run.treats(program, "text");
    readProgram(run, program);
  }
  const access = run.values("-i --include").includes("inplace") ? "write" : "read";
  for (const path of operands.filter((operand) => !/^\w+=/.test(operand))) {
    // Whatever the program does not print is gone.
    run.touches(access, path, { blanks: true });
  }
  if (run.value("-f --file") === "-") runsInput(run);
}

function readProgram(run: Invocation, program: string): void {
  if (program.includes("ENVIRON")) run.reaches("reads the environment");
  for (const [, command = ""] of program.matchAll(/system\s*\(\s*"([^"\\]*)"\s*\)/g))
    run.startsShell(command);
  for (const [, path = ""] of program.matchAll(/getline[\s\w]{0,40}<\s*"([^"\\]*)"/g))
    run.touches("read", path);
  const readsElsewhere = program.includes("getline") && /<|(?<!\|)\|(?!\|)/.test(program);
  if (isUnbounded(program) || WAYS_OUT.test(program) || readsElsewhere || !readPrints(run, program)) {
    run.unknown("has a program that may open files or start commands");
  }
}

/** Records the files that are printed to. False if output may go anywhere else. */
function readPrints(run: Invocation, program: string): boolean {
  const lastRedirect = Math.max(program.lastIndexOf(">"), program.lastIndexOf("|"));
  for (const { index } of program.matchAll(/print/g)) {
    PLAIN_STATEMENT.lastIndex = index;
    const end = index + (PLAIN_STATEMENT.exec(program)?.[0].length ?? 0);
    if (end > lastRedirect || /[;}\n]/.test(program[end] ?? "")) continue;
    LITERAL_TARGET.lastIndex = end;
    const target = LITERAL_TARGET.exec(program)?.[1];
    if (target === undefined || target.startsWith("/inet")) return false;
    run.touches("write", target, { keeps: program.startsWith(">>", end) });
  }
  return true;
}
