// An install is objected to when it is recorded. Here the objection is lifted if it only fetches what the team declared.
import { join } from "node:path";
import { onlyOpens } from "../effects/effects.ts";
import type { Declaration, Objection } from "../effects/objections.ts";
import { globMatcher, isGlob } from "../workspace/glob.ts";
import { importsNewModule } from "../workspace/go-imports.ts";
import type { Layout } from "../workspace/layout.ts";
import { isWithin, lineage } from "../workspace/paths.ts";
import { realPath } from "../workspace/real-path.ts";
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
  const matchers = [...names, ...(readsGoImports ? ["*.go"] : [])].map((name) => globMatcher(`/**/${name}`));
  if (written.some((path) => matchers.some((matches) => matches(path)))) return false;

  // git lists no ignored file, so those that the program is sure to read are looked for.
  const nearby = lineage(here)
    .filter((above) => isWithin(above, root))
    .flatMap((above) => names.filter((name) => !isGlob(name)).map((name) => join(above, name)));
  const needed = [...files.map((path) => realPath(path)), ...nearby.filter((path) => workspace.kindOf(path))];
  if (needed.some((path) => workspace.ledger.isPending(path))) return false;

  const [manifests, sources] = await Promise.all([
    listShared(root, names, workspace),
    readsGoImports ? listShared(root, ["*.go"], workspace) : { unshared: [] },
  ]);
  if (!manifests || !sources || manifests.unshared.length > 0 || manifests.tracked.length === 0) return false;
  const tracked = new Set(manifests.tracked);
  return needed.every((path) => tracked.has(path)) && !(await importsNewModule(root, sources.unshared));
}
