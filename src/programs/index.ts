import { FILES } from "./files/index.ts";
import { GIT } from "./git/index.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { byName } from "./language/arguments.ts";
import type { Program, ProgramTable } from "./language/program.ts";
import { SYSTEM } from "./system/index.ts";
import { TEXT } from "./text/index.ts";
import { WINDOWS } from "./windows/index.ts";
import { findCmdlet } from "./windows/powershell.ts";
import { WRAPPERS } from "./wrappers.ts";

export const EVERYDAY: readonly ProgramTable[] = [
  ...FILES,
  ...TEXT,
  ...SYSTEM,
  ...WINDOWS,
  WRAPPERS,
  INTERPRETERS,
  GIT,
];

const everyday = indexed(EVERYDAY);
let specialised: ReadonlyMap<string, Program> | undefined;

/** Looks up a bare name. A listed name beats one that is only another spelling of it. */
export function findProgram(name: string): Program | undefined {
  const program = listed(name);
  if (program) return program;
  // macOS and Windows find `rm` for `RM`.
  const plain = name.toLowerCase().replace(/\.(exe|cmd|bat|com)$/, "");
  return listed(plain) ?? listed(withoutVariant(plain)) ?? findGnuTool(plain) ?? findCmdlet(plain);
}

function listed(name: string): Program | undefined {
  if (everyday.has(name)) return everyday.get(name);
  specialised ??= indexed((require("./specialised.ts") as typeof import("./specialised.ts")).SPECIALISED);
  return specialised.get(name);
}

function indexed(tables: readonly ProgramTable[]): Map<string, Program> {
  return new Map(tables.flatMap((table) => byName(table)));
}

/** `python3.12`, `clang-18` and `mkfs.ext4` are `python`, `clang` and `mkfs`. */
function withoutVariant(name: string): string {
  return name.replace(/(?<=^mkfs)\.\w+$|(?<=^newfs)_\w+$|(?<=[a-z+])-?\d[\d.]*$/, "");
}

/** Beside BSD tools, GNU's are installed as `gsed`, `grm` and so on. */
function findGnuTool(name: string): Program | undefined {
  const program = name.startsWith("g") ? listed(name.slice(1)) : undefined;
  return program?.syntax === "gnu" || /^g(find|echo|printf|dd|test)$/.test(name) ? program : undefined;
}
