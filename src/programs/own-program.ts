// The project's own program in an interpreted language, which is to its manifest what `cargo run` is to Cargo.toml.
import { basename, dirname, normalize, parse, relative } from "node:path";
import { isLiteral } from "../effects/markers.ts";
import { alarmingWord } from "./language/alarming-words.ts";
import type { Invocation } from "./language/program.ts";
import { runsOwnProgram } from "./language/tools.ts";
import { readPackage } from "./tasks/package-scripts.ts";

const DEPENDENCY = /\/(node_modules|site-packages)\//;
/** What is left is the same for a source file and for what is built of it. */
const PLACE_AND_EXTENSION = /^(dist|build|out|lib|src)\/|\.[cm]?[jt]sx?$/g;

/** Records the run of a Python package, or of the `bin` or `main` of a package.json, and says whether it is one. */
export function runsEntryPoint(run: Invocation, file: string): boolean {
  const path = normalize(run.resolve(file));
  if (!isLiteral(path) || DEPENDENCY.test(path) || !run.inProject(file)) return false;
  const isPython = basename(path) === "__main__.py";
  if (alarmingWord([isPython ? basename(dirname(path)) : parse(path).name])) return false;
  if (isPython) run.touches("name", file, { isLoaded: true });
  else {
    const manifest = run.workspace.findUp(dirname(path), "package.json");
    if (manifest === undefined || !isDeclaredIn(manifest, path, run)) return false;
    run.unfamiliar(manifest);
    // What a committed manifest declares is built from the project's sources, wherever it lies.
    run.touches("name", manifest, { isLoaded: true });
  }
  runsOwnProgram(run);
  return true;
}

function isDeclaredIn(manifest: string, path: string, run: Invocation): boolean {
  const stem = (name: string): string => normalize(name).replace(PLACE_AND_EXTENSION, "");
  const wanted = stem(relative(dirname(manifest), path));
  const { bin, main } = readPackage(run, manifest) ?? {};
  const declared = [main, ...(typeof bin === "string" ? [bin] : Object.values(bin ?? {}))];
  return (
    /\.[cm]?[jt]sx?$|\/\w+$/.test(path) &&
    declared.some((name) => typeof name === "string" && stem(name) === wanted)
  );
}
