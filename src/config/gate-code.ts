// Where the gate's own code is, however it was loaded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readOmpFile } from "../omp/read-file.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { findUp } from "../workspace/repository.ts";

export function isCheckout(packageRoot: string): boolean {
  return existsSync(join(packageRoot, ".git"));
}

/** Someone is working on the gate, so its code is an ordinary project. */
export function isWorkedOn(packageRoot: string, cwd: string): boolean {
  return isCheckout(packageRoot) && isWithin(realPath(cwd), realPath(packageRoot));
}

/** The package, and those of its dependencies, at any depth, that were installed beside it. */
export function codeDirectories(packageRoot: string): string[] {
  const found = new Set([packageRoot]);
  for (const directory of found) {
    const { dependencies, optionalDependencies } = readOmpFile(
      join(directory, "package.json"),
      Bun.JSONC.parse,
    );
    for (const name of Object.keys({ ...Object(dependencies), ...Object(optionalDependencies) })) {
      const installed = findUp(realPath(directory), join("node_modules", name));
      if (installed) found.add(installed);
    }
  }
  return [...found].filter(
    (directory) => directory === packageRoot || !isWithin(realPath(directory), packageRoot),
  );
}
