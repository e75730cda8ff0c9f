import type { ProgramTable } from "../../program.ts";
import { ARCHIVES } from "./archives.ts";
import { CHANGES } from "./change.ts";
import { COPIES } from "./copy.ts";
import { FINDERS } from "./find.ts";
import { INSPECTION } from "./inspect.ts";
import { OUTPUT } from "./output.ts";
import { PERMISSIONS } from "./permissions.ts";

export const FILES: readonly ProgramTable[] = [
  ARCHIVES,
  CHANGES,
  COPIES,
  FINDERS,
  INSPECTION,
  OUTPUT,
  PERMISSIONS,
];
