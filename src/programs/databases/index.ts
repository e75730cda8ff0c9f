import type { ProgramTable } from "../language/program.ts";
import { SQL_CLIENTS } from "./clients.ts";
import { MIGRATIONS } from "./migrations.ts";
import { STORES } from "./stores.ts";

export const DATABASES: readonly ProgramTable[] = [SQL_CLIENTS, STORES, MIGRATIONS];
