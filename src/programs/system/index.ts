import type { ProgramTable } from "../language/program.ts";
import { ADMINISTRATION } from "./administration.ts";
import { AGENTS } from "./agents.ts";
import { DESKTOP } from "./desktop.ts";
import { DISKS } from "./disks.ts";
import { PROCESSES } from "./processes.ts";

export const SYSTEM: readonly ProgramTable[] = [ADMINISTRATION, AGENTS, DESKTOP, DISKS, PROCESSES];
