// omp's single binary is compiled not to read package.json files, so in it `import "comlink"` fails in any
// module that omp has not rewritten. `resolvePackages` mends that for the calling thread, with no build step.
//
// Workers call it through workers/loader.ts. The main thread can use it to spare omp the rewriting of a large
// import graph: call it, then `import()` a computed path. Modules behind that path must not import
// `@oh-my-pi/*`, which only the rewriting resolves: the entry imports those and passes them in.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

type Exports = string | { readonly [conditionOrPath: string]: Exports };

interface Manifest {
  readonly main?: string;
  readonly exports?: Exports;
  readonly dependencies?: Readonly<Record<string, string>>;
}

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CONDITIONS = new Set([".", "bun", "node", "import", "default"]);

/** Makes this package's dependencies, and theirs, importable by name. Each still loads only when imported. */
export function resolvePackages(): void {
  if (!isInstalled(ROOT)) throw new Error(`its packages are not installed; run "npm run setup" in ${ROOT}`);
  if (bunReadsManifests()) return;
  Bun.plugin({
    name: "omp-verdict packages",
    setup(build) {
      // Bun 1.3 does not pass bare names to `onResolve`, so each package becomes a virtual module.
      for (const [name, entry] of entriesOf(ROOT, new Map())) {
        build.module(name, () => {
          const loaded = require(entry);
          // "module.exports" is what a `require` of the package gets.
          return { loader: "object", exports: { default: loaded, "module.exports": loaded, ...loaded } };
        });
      }
    },
  });
}

/** With no node_modules at all, Bun would fetch whatever versions the registry has. */
function isInstalled(directory: string): boolean {
  const above = dirname(directory);
  return (
    existsSync(join(directory, "node_modules", "comlink")) || (above !== directory && isInstalled(above))
  );
}

function bunReadsManifests(): boolean {
  try {
    Bun.resolveSync("comlink", ROOT);
    return true;
  } catch {
    return false;
  }
}

/** Adds the entry file of each package that the one in `directory` needs, at any depth. */
function entriesOf(directory: string, entries: Map<string, string>): Map<string, string> {
  for (const name of Object.keys(manifestIn(directory).dependencies ?? {})) {
    if (entries.has(name)) continue;
    const home = dirname(Bun.resolveSync(`${name}/package.json`, directory));
    const { exports, main } = manifestIn(home);
    entries.set(name, join(home, exported(exports) ?? main ?? "index.js"));
    entriesOf(home, entries);
  }
  return entries;
}

function manifestIn(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
}

function exported(exports: Exports | undefined): string | undefined {
  if (typeof exports !== "object") return exports;
  return exported(Object.entries(exports).find(([condition]) => CONDITIONS.has(condition))?.[1]);
}
