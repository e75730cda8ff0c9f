import { ARCHIVES } from "./files/archives.ts";
import { CHANGES } from "./files/change.ts";
import { COPIES } from "./files/copy.ts";
import { FD } from "./files/fd.ts";
import { FIND } from "./files/find.ts";
import { INSPECTION } from "./files/inspect.ts";
import { OUTPUT } from "./files/output.ts";
import { PERMISSIONS } from "./files/permissions.ts";
import { RSYNC } from "./files/rsync.ts";
import { GIT } from "./git/index.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { byName } from "./language/arguments.ts";
import type { Program, ProgramTable } from "./language/program.ts";
import { ADMINISTRATION } from "./system/administration.ts";
import { AGENTS } from "./system/agents.ts";
import { DESKTOP } from "./system/desktop.ts";
import { DISKS } from "./system/disks.ts";
import { PROCESSES } from "./system/processes.ts";
import { AWK } from "./text/awk.ts";
import { EDITORS } from "./text/editors.ts";
import { FILTERS } from "./text/filters.ts";
import { SEARCHES } from "./text/search.ts";
import { SED } from "./text/sed.ts";
import { STRUCTURED } from "./text/structured.ts";
import { CMD } from "./windows/cmd.ts";
import { findCmdlet, POWERSHELL } from "./windows/powershell.ts";
import { WINDOWS_SHELLS } from "./windows/shells.ts";
import { WRAPPERS } from "./wrappers.ts";

export const EVERYDAY: readonly ProgramTable[] = [
  [ARCHIVES, CHANGES, COPIES, FD, FIND, INSPECTION, OUTPUT, PERMISSIONS, RSYNC],
  [AWK, EDITORS, FILTERS, SEARCHES, SED, STRUCTURED],
  [ADMINISTRATION, AGENTS, DESKTOP, DISKS, PROCESSES],
  [CMD, POWERSHELL, WINDOWS_SHELLS],
  [WRAPPERS, INTERPRETERS, GIT],
].flat();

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
