import type { ProgramTable } from "../language/program.ts";
import { HTTP } from "./http.ts";
import { KEYS } from "./keys.ts";
import { REMOTE } from "./remote.ts";

export const NETWORK: readonly ProgramTable[] = [HTTP, REMOTE, KEYS];
