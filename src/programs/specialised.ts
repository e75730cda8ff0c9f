// The families that are loaded only when a command names a program that the everyday ones lack.

import { DATABASES } from "./databases/index.ts";
import { DEVELOPMENT } from "./development/index.ts";
import { FORGES } from "./forges.ts";
import type { ProgramTable } from "./language/program.ts";
import { NETWORK } from "./network/index.ts";
import { PACKAGES } from "./packages/index.ts";
import { SERVICES } from "./services/index.ts";
import { TASKS } from "./tasks/index.ts";
import { VERSION_CONTROL } from "./version-control.ts";

export const SPECIALISED: readonly ProgramTable[] = [
  FORGES,
  VERSION_CONTROL,
  ...DATABASES,
  ...DEVELOPMENT,
  ...NETWORK,
  ...PACKAGES,
  ...SERVICES,
  ...TASKS,
];
