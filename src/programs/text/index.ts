import type { ProgramTable } from "../language/program.ts";
import { AWK } from "./awk.ts";
import { EDITORS } from "./editors.ts";
import { FILTERS } from "./filters.ts";
import { SEARCHES } from "./search.ts";
import { SED } from "./sed.ts";
import { STRUCTURED } from "./structured.ts";

export const TEXT: readonly ProgramTable[] = [AWK, EDITORS, FILTERS, SEARCHES, SED, STRUCTURED];
