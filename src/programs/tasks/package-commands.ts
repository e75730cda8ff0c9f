// What `npm run`, `npx` and their kin start.
import { dirname } from "node:path";
import { JAVASCRIPT_MIGRATIONS } from "../databases/migrations.ts";
import { JAVASCRIPT_TOOLS } from "../development/javascript.ts";
import type { Invocation } from "../language/program.ts";
import {
  followScript,
  hasScript,
  manifestPath,
  nearestPackage,
  type Package,
  rootPackage,
  selectPackages,
} from "./package-scripts.ts";

const KNOWN_TOOLS = new Set(
  Object.keys({ ...JAVASCRIPT_TOOLS, ...JAVASCRIPT_MIGRATIONS }).flatMap((names) => names.split(" ")),
);
const FILTERS = "--filter -F --workspace -w";
const EVERY_PACKAGE = "--recursive --workspaces -ws --ws";

function isAtHand(run: Invocation, name: string): boolean {
  if (KNOWN_TOOLS.has(name) || (name === "bun" && run.name.startsWith("bun"))) return true;
  return /^\w[\w.-]*$/.test(name) && run.workspace.findUp(run.cwd, `node_modules/.bin/${name}`) !== undefined;
}

/** The packages that a command is run in. None when they cannot be read. */
function packagesOf(run: Invocation): Package[] {
  const filters = run.values(FILTERS);
  const isPnpmRoot = run.name.startsWith("pnpm") && run.has("-w --workspace-root");
  const root = isPnpmRoot || run.has("--include-workspace-root") ? rootPackage(run) : [];
  if (picksPackages(run)) return [...root, ...selectPackages(run, filters)];
  const nearest = nearestPackage(run);
  return isPnpmRoot || !nearest ? root : [nearest];
}

function picksPackages(run: Invocation): boolean {
  // Bun's `-r` takes a file to preload.
  const isRecursive = run.has("-r") && run.value("-r") === undefined;
  return isRecursive || run.has(EVERY_PACKAGE) || run.values(FILTERS).length > 0;
}

/** Runs a package's program, which `npx` and its kin fetch when it is not at hand. */
export function runsProgram(run: Invocation, command: readonly string[], mayFetch: boolean): void {
  const [name, ...args] = command;
  if (name === undefined) return;
  if (run.has("-c --shell-mode")) run.delegatesShell(command.join(" "));
  else {
    if (mayFetch && !isAtHand(run, name)) run.reaches("may fetch a package and run it");
    const argv = [name.replace(/(?<=.)@[^/]*$/, ""), ...args];
    const members = picksPackages(run) ? packagesOf(run) : [];
    if (members.length === 0) run.delegates(argv);
    for (const member of members) run.delegates(argv, { cwd: dirname(member.path) });
  }
}

/** Runs a script. pnpm, Yarn and Bun fall back on a program of that name, and Bun on a file. */
export function runsScript(run: Invocation, command: readonly string[]): void {
  const [name, ...rest] = command;
  // After `bun -e CODE`, the operands belong to that code.
  if (name === undefined || (run.name === "bun" && run.has("-e --eval -p --print"))) return;
  const args = rest.filter((_, index) => index !== rest.indexOf("--"));
  const packages = packagesOf(run);
  const owners = packages.filter((found) => hasScript(found, name));
  for (const owner of owners) followScript(run, owner, name, args);
  if (owners.length > 0) return;

  const isBun = run.name.startsWith("bun");
  if (isBun && name === "-") run.delegates(["node", "-"]);
  else if (isBun && /\/|\.([cm]?[jt]sx?|sh)$/.test(name))
    run.runsFile(name, name.endsWith(".sh") ? "shell" : "other", { args });
  else {
    if (!run.name.startsWith("npm") && (packages.length > 0 || isAtHand(run, name)))
      runsProgram(run, [name, ...args], false);
    if (packages.length === 0 || run.name.startsWith("npm")) run.unfamiliar(manifestPath(run));
  }
}
