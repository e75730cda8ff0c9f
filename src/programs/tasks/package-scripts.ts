// The scripts of package.json, as npm, pnpm, Yarn and Bun run them.
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "../../workspace/paths.ts";
import type { Invocation } from "../language/program.ts";
import { worksHere } from "../language/tools.ts";

export interface Package {
  /** The path of its package.json. */
  readonly path: string;
  readonly name: unknown;
  readonly scripts: Readonly<Record<string, unknown>>;
  readonly workspaces: unknown;
  readonly bin: unknown;
  readonly main: unknown;
}

interface WorkspaceRoot {
  readonly directory: string;
  readonly patterns: readonly unknown[];
}

export function readPackage(run: Invocation, path: string): Package | undefined {
  try {
    const { name, scripts, workspaces, bin, main } = JSON.parse(run.readDefinition(path)?.trim() ?? "");
    return { path, name, bin, main, scripts: scripts ?? {}, workspaces: workspaces?.packages ?? workspaces };
  } catch {
    return undefined;
  }
}

export function manifestPath(run: Invocation): string {
  return run.workspace.findUp(run.cwd, "package.json") ?? run.resolve("package.json");
}

export function nearestPackage(run: Invocation): Package | undefined {
  return readPackage(run, manifestPath(run));
}

export function hasScript(found: Package, name: string): boolean {
  return typeof found.scripts[name] === "string";
}

/** Follows a script, with those that run before and after it. */
export function followScript(run: Invocation, found: Package, name: string, args: readonly string[]): void {
  const cwd = dirname(found.path);
  worksHere(run);
  for (const step of [`pre${name}`, name, `post${name}`]) {
    const body = found.scripts[step];
    if (typeof body !== "string") continue;
    if (step === name && args.length > 0) run.delegatesShell(`${body} "$@"`, { cwd, args }, found.path);
    else run.delegatesShell(body, { cwd }, found.path);
  }
}

/** The packages of the workspace that the filters pick. None when they cannot be listed. */
export function selectPackages(run: Invocation, filters: readonly string[]): Package[] {
  const root = workspaceRoot(run);
  const members = (root && workspaceMembers(run, root)) ?? [];
  // A filter by pattern, dependency or change may pick any of them.
  if (filters.length === 0 || filters.some((filter) => /[*!{[^]|\.\.\./.test(filter))) return members;
  return [...rootPackage(run), ...members].filter((member) =>
    filters.some((filter) => {
      const isNamed =
        typeof member.name === "string" && [member.name, basename(member.name)].includes(filter);
      return isNamed || isWithin(member.path, resolve(run.cwd, filter));
    }),
  );
}

export function rootPackage(run: Invocation): Package[] {
  const root = workspaceRoot(run);
  const found = root && readPackage(run, join(root.directory, "package.json"));
  return found ? [found] : [];
}

/** The packages whose dependencies an install fetches, and whose scripts it runs. Undefined when they cannot be listed. */
export function installedPackages(run: Invocation): Package[] | undefined {
  const nearest = nearestPackage(run);
  const root = workspaceRoot(run);
  const members = root ? workspaceMembers(run, root) : [];
  if (!nearest || !members) return undefined;
  return [
    ...new Map([nearest, ...rootPackage(run), ...members].map((found) => [found.path, found])).values(),
  ];
}

function workspaceMembers(run: Invocation, root: WorkspaceRoot): Package[] | undefined {
  const patterns = root.patterns.map(String).filter((pattern) => !pattern.startsWith("!"));
  if (patterns.some((pattern) => /\*\*|^\/|\.\./.test(pattern))) return undefined;
  const paths = patterns.flatMap((pattern) =>
    run.workspace.matching(join(root.directory, pattern, "package.json")),
  );
  const listed = paths.filter((path) => path !== undefined);
  if (listed.length < paths.length) return undefined;
  return listed.flatMap((path) => readPackage(run, path) ?? []);
}

function workspaceRoot(run: Invocation): WorkspaceRoot | undefined {
  const pnpmFile = run.workspace.findUp(run.cwd, "pnpm-workspace.yaml");
  if (pnpmFile) {
    const text = run.readDefinition(pnpmFile)?.replaceAll("\r", "") ?? "";
    const list = /^packages:.*\n((?:[ \t#-].*\n?|\r?\n)*)/m.exec(text)?.[1] ?? "";
    const patterns = [...list.matchAll(/^[ \t]*-[ \t]*["']?([^"'\s]+)/gm)].map((item) => item[1]);
    // A list in brackets is not read.
    const isUnread = patterns.length === 0 && /^packages:/m.test(text);
    return { directory: dirname(pnpmFile), patterns: isUnread ? ["**"] : patterns };
  }
  for (let path: string | undefined = manifestPath(run); path; ) {
    const patterns = readPackage(run, path)?.workspaces;
    const directory = dirname(path);
    if (Array.isArray(patterns)) return { directory, patterns };
    path =
      dirname(directory) === directory ? undefined : run.workspace.findUp(dirname(directory), "package.json");
  }
  return undefined;
}
