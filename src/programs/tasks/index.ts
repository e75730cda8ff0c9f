import type { ProgramTable } from "../language/program.ts";
import { JUST } from "./just.ts";
import { MAKE } from "./make.ts";
import { MISE } from "./mise.ts";
import { TASK_RUNNERS } from "./runners.ts";

export const TASKS: readonly ProgramTable[] = [MAKE, JUST, MISE, TASK_RUNNERS];
