import type { Program, ProgramTable } from "../program.ts";
import { DATABASES } from "./databases/index.ts";
import { DEVELOPMENT } from "./development/index.ts";
import { NETWORK } from "./network/index.ts";
import { PACKAGES } from "./packages/index.ts";
import { SERVICES } from "./services/index.ts";
import { TASKS } from "./tasks/index.ts";

/** Programs whose names are matched exactly. */
export const TABLES: readonly ProgramTable[] = [
  ...DATABASES,
  ...DEVELOPMENT,
  ...NETWORK,
  ...PACKAGES,
  ...SERVICES,
  ...TASKS,
];

/** PowerShell and cmd, whose names are listed in lower case and match in any. */
export const CASELESS_TABLES: readonly ProgramTable[] = [];

const exact = indexByName(TABLES);
const caseless = indexByName(CASELESS_TABLES);

/** Looks up a bare name. A listed name beats one that is only another spelling of it. */
export function findProgram(name: string): Program | undefined {
  const listed = exact.get(name);
  if (listed) return listed;
  // macOS and Windows find `rm` for `RM`.
  const plain = name.toLowerCase().replace(/\.(exe|cmd|bat|com)$/, "");
  return exact.get(plain) ?? caseless.get(plain) ?? exact.get(withoutVersion(plain)) ?? findGnuTool(plain);
}

/** `python3.12` and `clang-18` are `python` and `clang`. */
export function withoutVersion(name: string): string {
  return name.replace(/(?<=[a-z+])-?\d[\d.]*$/, "");
}

/** Beside BSD tools, GNU's are installed as `gsed`, `grm` and so on. */
function findGnuTool(name: string): Program | undefined {
  const program = name.startsWith("g") ? exact.get(name.slice(1)) : undefined;
  return program?.syntax === "gnu" || /^g(find|echo|printf|dd|test)$/.test(name) ? program : undefined;
}

function indexByName(tables: readonly ProgramTable[]): Map<string, Program> {
  const programs = new Map<string, Program>();
  for (const table of tables) {
    for (const [names, program] of Object.entries(table)) {
      for (const name of names.split(" ")) programs.set(name, program);
    }
  }
  return programs;
}
