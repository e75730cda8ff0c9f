import type { ProgramTable } from "../language/program.ts";
import { JAVASCRIPT_TOOLS } from "./javascript.ts";
import { NATIVE_TOOLS } from "./native.ts";
import { OTHER_TOOLS } from "./others.ts";
import { PYTHON_TOOLS } from "./python.ts";

export const DEVELOPMENT: readonly ProgramTable[] = [
  JAVASCRIPT_TOOLS,
  PYTHON_TOOLS,
  NATIVE_TOOLS,
  OTHER_TOOLS,
];
