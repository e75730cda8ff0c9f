// When checks.ts loads. `omp -p` loads it while it waits for its model's first answer, and any other omp at its start.
type Checks = typeof import("./checks.ts");

export const IS_PRINTING = process.argv.includes("-p") || process.argv.includes("--print");

let loading: Promise<Checks> | undefined;
let loaded: Checks | undefined;

/** Unlike `checks`, it leaves the transpiling to other threads. */
export function loadChecks(): Promise<Checks> {
  loading ??= import("./checks.ts");
  return loading;
}

export function checks(): Checks {
  loaded ??= require("./checks.ts") as Checks;
  return loaded;
}
