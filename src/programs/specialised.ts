// The families that are loaded only when a command names a program that the everyday ones lack.

import { SQL_CLIENTS } from "./databases/clients.ts";
import { MIGRATIONS } from "./databases/migrations.ts";
import { STORES } from "./databases/stores.ts";
import { JAVASCRIPT_TOOLS } from "./development/javascript.ts";
import { NATIVE_TOOLS } from "./development/native.ts";
import { OTHER_TOOLS } from "./development/others.ts";
import { PYTHON_TOOLS } from "./development/python.ts";
import { FORGES } from "./forges.ts";
import type { ProgramTable } from "./language/program.ts";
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
import { JUST } from "./tasks/just.ts";
import { MAKE } from "./tasks/make.ts";
import { MISE } from "./tasks/mise.ts";
import { TASK_RUNNERS } from "./tasks/runners.ts";
import { VERSION_CONTROL } from "./version-control.ts";

export const SPECIALISED: readonly ProgramTable[] = [
  [FORGES, VERSION_CONTROL],
  [SQL_CLIENTS, STORES, MIGRATIONS],
  [JAVASCRIPT_TOOLS, PYTHON_TOOLS, NATIVE_TOOLS, OTHER_TOOLS],
  [HTTP, REMOTE, KEYS],
  [JAVASCRIPT_PACKAGES, PYTHON_PACKAGES, GO, RUST, OTHER_PACKAGES, SYSTEM_PACKAGES],
  [CLOUDS, KUBERNETES, CONTAINERS, INFRASTRUCTURE],
  [MAKE, JUST, MISE, TASK_RUNNERS],
].flat();
