// An install is objected to when it is recorded. Here the objection is lifted if it only fetches what the team declared.
import { join } from "node:path";
import { lineage } from "../../shared/lineage.ts";
import { onlyOpens } from "../effects/effects.ts";
import type { Declaration, Objection } from "../effects/objections.ts";
import { globMatcher, isGlob } from "../workspace/glob.ts";
import { importsNewModule } from "../workspace/go-imports.ts";
import type { Layout } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
import { filterInTurns } from "../workspace/turns.ts";
import { listShared } from "../workspace/unshared.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Target } from "./action.ts";

/** Of one call's installs, so many are looked into. */
const MAX_INSTALLS = 8;

export async function withoutDeclaredInstalls(
  objections: readonly Objection[],
  targets: readonly Target[],
  layout: Layout,
  workspace: Workspace,
): Promise<Objection[]> {
  const declarations = new Map(
    objections.flatMap(({ unless }) => (unless ? [[JSON.stringify(unless), unless]] : [])),
  );
  if (declarations.size === 0) return [...objections];
  const written = [...targets, ...workspace.ledger.pendingCalls().flatMap((call) => call.targets)]
    .filter(({ access }) => !onlyOpens(access) && !/^(name|mention|change-mode)$/.test(access))
    .map(({ real }) => real);
  // Asked together, the installs share the answers to equal questions to git.
  const lifted = new Set<string>();
  await Promise.all(
    [...declarations].slice(0, MAX_INSTALLS).map(async ([key, declaration]) => {
      if (await isAsDeclared(declaration, written, layout, workspace)) lifted.add(key);
    }),
  );
  return objections.filter(({ unless }) => !lifted.has(JSON.stringify(unless)));
}

async function isAsDeclared(
  { directory, names, files, readsGoImports }: Declaration,
  written: readonly string[],
  layout: Layout,
  workspace: Workspace,
): Promise<boolean> {
  const here = realPath(directory);
  const repository = workspace.repository(here);
  // A clone inside the project is someone else's, however clean.
  if (repository?.origin !== layout.repository) return false;
  const { root } = repository;
  const read = readsGoImports ? [...names, "*.go"] : names;
  if (written.some(namedAs(read))) return false;

  // git lists no ignored file, so those that the program is sure to read are looked for.
  const nearby = lineage(here)
    .filter((above) => isWithin(above, root))
    .flatMap((above) => names.filter((name) => !isGlob(name)).map((name) => join(above, name)));
  const needed = [...files.map((path) => realPath(path)), ...nearby.filter((path) => workspace.kindOf(path))];
  if (needed.some((path) => workspace.ledger.isPending(path))) return false;

  const listing = await listShared(root, read, workspace);
  if (!listing) return false;
  const isNamed = namedAs(names);
  const isManifest = (path: string): boolean => !(readsGoImports && /\.go$/i.test(path)) || isNamed(path);
  const tracked = new Set(await filterInTurns(listing.tracked, isManifest));
  if (listing.unshared.some(isManifest) || tracked.size === 0) return false;
  return needed.every((path) => tracked.has(path)) && !(await importsNewModule(root, listing.unshared));
}

function namedAs(names: readonly string[]): (path: string) => boolean {
  const matchers = names.map((name) => globMatcher(`/**/${name}`));
  return (path) => matchers.some((matches) => matches(path));
}
