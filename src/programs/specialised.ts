// The families that are loaded only when a command names a program that the everyday ones lack.

import { SQL_CLIENTS } from "./databases/clients.ts";
import { MIGRATIONS } from "./databases/migrations.ts";
import { STORES } from "./databases/stores.ts";
import { JAVASCRIPT_TOOLS } from "./development/javascript.ts";
import { NATIVE_TOOLS } from "./development/native.ts";
import { OTHER_TOOLS } from "./development/others.ts";
import { PYTHON_TOOLS } from "./development/python.ts";
import { FORGES } from "./forges.ts";
import type { ProgramTable, Traits } from "./language/program.ts";
import { HTTP } from "./network/http.ts";
import { KEYS } from "./network/keys.ts";
import { REMOTE } from "./network/remote.ts";
import { GO } from "./packages/go.ts";
import { JAVASCRIPT_PACKAGES } from "./packages/javascript.ts";
import { OTHER_PACKAGES } from "./packages/others.ts";
import { PYTHON_PACKAGES } from "./packages/python.ts";
import { RUST } from "./packages/rust.ts";
import { SYSTEM_PACKAGES } from "./packages/system.ts";
import { CLOUDS } from "./services/clouds.ts";
import { CONTAINERS } from "./services/containers.ts";
import { INFRASTRUCTURE } from "./services/infrastructure.ts";
import { KUBERNETES } from "./services/kubernetes.ts";
import { MILD_NAMES } from "./system/mild-names.ts";
import { JUST } from "./tasks/just.ts";
import { MAKE } from "./tasks/make.ts";
import { MISE } from "./tasks/mise.ts";
import { TASK_RUNNERS } from "./tasks/runners.ts";
import { VERSION_CONTROL } from "./version-control.ts";

/** What most of a family does is assumed of all of it, unless an entry says otherwise. */
function family(traits: Traits, ...tables: ProgramTable[]): ProgramTable {
  const entries = tables.flatMap((table) => Object.entries(table));
  return Object.fromEntries(entries.map(([names, entry]) => [names, { ...traits, ...entry }]));
}

const ONLINE: Traits = { usesNetwork: true };
const BUILDS: Traits = { runsProjectCode: true };

export const SPECIALISED: readonly ProgramTable[] = [
  KEYS,
  MILD_NAMES,
  VERSION_CONTROL,
  family(ONLINE, FORGES, HTTP, REMOTE, SYSTEM_PACKAGES, SQL_CLIENTS, STORES, MIGRATIONS),
  family(ONLINE, CLOUDS, KUBERNETES, CONTAINERS, INFRASTRUCTURE),
  family(BUILDS, JAVASCRIPT_TOOLS, PYTHON_TOOLS, NATIVE_TOOLS, OTHER_TOOLS, MAKE, JUST, MISE, TASK_RUNNERS),
  family({ ...ONLINE, ...BUILDS }, JAVASCRIPT_PACKAGES, PYTHON_PACKAGES, GO, RUST, OTHER_PACKAGES),
];
