import type { ProgramTable } from "../language/program.ts";
import { ARCHIVES } from "./archives.ts";
import { CHANGES } from "./change.ts";
import { COPIES } from "./copy.ts";
import { FD } from "./fd.ts";
import { FIND } from "./find.ts";
import { INSPECTION } from "./inspect.ts";
import { OUTPUT } from "./output.ts";
import { PERMISSIONS } from "./permissions.ts";
import { RSYNC } from "./rsync.ts";

export const FILES: readonly ProgramTable[] = [
  ARCHIVES,
  CHANGES,
  COPIES,
  FD,
  FIND,
  INSPECTION,
  OUTPUT,
  PERMISSIONS,
  RSYNC,
];
