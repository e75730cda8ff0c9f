import type { ProgramTable } from "../language/program.ts";
import { CMD } from "./cmd.ts";
import { POWERSHELL } from "./powershell.ts";
import { WINDOWS_SHELLS } from "./shells.ts";

export const WINDOWS: readonly ProgramTable[] = [CMD, POWERSHELL, WINDOWS_SHELLS];
