// Preloaded into every worker, and into the inference process, ahead of its own module.
// shared/packages.ts says how the main thread can load packages in the same way.
import { resolvePackages } from "../shared/packages.ts";

// A worker shares omp's standard output, which carries its terminal UI, its JSON or its RPC.
for (const method of Object.keys(console)) Reflect.set(console, method, () => {});
// Bun prints a warning past the console, unless somebody else listens.
process.removeAllListeners("warning").on("warning", () => {});

resolvePackages();
