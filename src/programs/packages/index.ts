import type { ProgramTable } from "../language/program.ts";
import { GO } from "./go.ts";
import { JAVASCRIPT_PACKAGES } from "./javascript.ts";
import { OTHER_PACKAGES } from "./others.ts";
import { PYTHON_PACKAGES } from "./python.ts";
import { RUST } from "./rust.ts";
import { SYSTEM_PACKAGES } from "./system.ts";

export const PACKAGES: readonly ProgramTable[] = [
  JAVASCRIPT_PACKAGES,
  PYTHON_PACKAGES,
  GO,
  RUST,
  OTHER_PACKAGES,
  SYSTEM_PACKAGES,
];
