import type { ProgramTable } from "../language/program.ts";
import { CLOUDS } from "./clouds.ts";
import { CONTAINERS } from "./containers.ts";
import { INFRASTRUCTURE } from "./infrastructure.ts";
import { KUBERNETES } from "./kubernetes.ts";

export const SERVICES: readonly ProgramTable[] = [CLOUDS, KUBERNETES, CONTAINERS, INFRASTRUCTURE];
