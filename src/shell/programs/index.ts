import { splitNames } from "../arguments.ts";
import type { Program, ProgramTable } from "../program.ts";
import { DATABASES } from "./databases/index.ts";
import { DEVELOPMENT } from "./development/index.ts";
import { FILES } from "./files/index.ts";
import { FORGES } from "./forges.ts";
import { GIT } from "./git/index.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { NETWORK } from "./network/index.ts";
import { PACKAGES } from "./packages/index.ts";
import { SERVICES } from "./services/index.ts";
import { SYSTEM } from "./system/index.ts";
import { TASKS } from "./tasks/index.ts";
import { TEXT } from "./text/index.ts";
import { VERSION_CONTROL } from "./version-control.ts";
import { WINDOWS } from "./windows/index.ts";
import { findCmdlet } from "./windows/powershell.ts";
import { WRAPPERS } from "./wrappers.ts";

export const TABLES: readonly ProgramTable[] = [
  ...FILES,
  ...TEXT,
  ...SYSTEM,
  ...WINDOWS,
  WRAPPERS,
  INTERPRETERS,
  GIT,
  FORGES,
  VERSION_CONTROL,
  ...DATABASES,
  ...DEVELOPMENT,
  ...NETWORK,
  ...PACKAGES,
  ...SERVICES,
  ...TASKS,
];

const programs = new Map(
  TABLES.flatMap((table) => Object.entries(table)).flatMap(([names, program]) =>
    splitNames(names).map((name) => [name, program] as const),
  ),
);

/** Looks up a bare name. A listed name beats one that is only another spelling of it. */
export function findProgram(name: string): Program | undefined {
  const listed = programs.get(name);
  if (listed) return listed;
  // macOS and Windows find `rm` for `RM`.
  const plain = name.toLowerCase().replace(/\.(exe|cmd|bat|com)$/, "");
  return (
    programs.get(plain) ?? programs.get(withoutVariant(plain)) ?? findGnuTool(plain) ?? findCmdlet(plain)
  );
}

/** `python3.12`, `clang-18` and `mkfs.ext4` are `python`, `clang` and `mkfs`. */
function withoutVariant(name: string): string {
  return name.replace(/(?<=^mkfs)\.\w+$|(?<=^newfs)_\w+$|(?<=[a-z+])-?\d[\d.]*$/, "");
}

/** Beside BSD tools, GNU's are installed as `gsed`, `grm` and so on. */
function findGnuTool(name: string): Program | undefined {
  const program = name.startsWith("g") ? programs.get(name.slice(1)) : undefined;
  return program?.syntax === "gnu" || /^g(find|echo|printf|dd|test)$/.test(name) ? program : undefined;
}
