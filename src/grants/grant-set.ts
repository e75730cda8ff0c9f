import type { Grant } from "../../shared/store.ts";
import type { Action } from "../action/action.ts";
import type { Command } from "../effects/effects.ts";
import { includesObjection } from "../effects/objections.ts";
import type { Grants } from "../gate/ports.ts";
import type { Push } from "../programs/git/pushes.ts";
import { everyCommandAllowed } from "../rules/allow.ts";
import { objectionsTo } from "../rules/containment.ts";
import { isCoverable, type Permits } from "../rules/parts.ts";
import { commandMatches } from "../rules/policy.ts";
import { siteAllows } from "../rules/sites.ts";
import type { Layout } from "../workspace/layout.ts";
import { actionKey } from "./action-key.ts";
import { isWrittenGit, staysWithin } from "./default-branch.ts";
import { isPlainWord } from "./leading-words.ts";
import { plainlySpelt } from "./plain-spelling.ts";
import { scopeOf } from "./scope.ts";

interface RepositoryGrants {
  readonly root: string;
  readonly exact: Set<string>;
  /** Leading words, filed under one word that every command that they match must hold. */
  readonly byWord: Map<string, string[]>;
  readonly tools: Set<string>;
  readonly sites: Set<string>;
}

/** Grants, indexed so that a lookup costs the same however many there are. */
export class GrantSet implements Grants {
  readonly #description: string;
  readonly #grants = new Map<string, Grant>();
  readonly #repositories = new Map<string, RepositoryGrants>();

  constructor(scope: "session" | "always", grants: Iterable<Grant> = []) {
    this.#description = scope === "session" ? "for this session" : "always in this project";
    for (const grant of grants) this.add(grant);
  }

  add(grant: Grant): void {
    this.#grants.set(grant.key, grant);
    const repository = this.#repositories.get(grant.repository) ?? {
      root: grant.repository,
      exact: new Set(),
      byWord: new Map(),
      tools: new Set(),
      sites: new Set(),
    };
    this.#repositories.set(grant.repository, repository);
    if (grant.leadingWords === null) {
      repository.exact.add(grant.key);
      return;
    }
    const { kind, text } = scopeOf(grant.leadingWords);
    if (kind !== "command") {
      repository[`${kind}s`].add(text);
      return;
    }
    const word = leastUsedWord(text, repository);
    repository.byWord.set(word, [...(repository.byWord.get(word) ?? []), text]);
  }

  has(key: string): boolean {
    return this.#grants.has(key);
  }

  all(): Grant[] {
    return [...this.#grants.values()];
  }

  covering(action: Action): string | undefined {
    const repository = this.#repositories.get(action.layout.repository);
    if (!repository || includesObjection(action.objections, "awaits-write")) return undefined;
    if (repository.exact.size > 0 && repository.exact.has(actionKey(action))) {
      return `you allowed this action ${this.#description}`;
    }
    if (!action.objections.every(isCoverable)) return undefined;
    if (repository.tools.has(action.call.tool) && isPlainToolCall(action))
      return `you allowed the tool ${action.call.tool} in this project`;
    if (repository.byWord.size === 0 || action.kind !== "shell") return undefined;

    const used = new Set<string>();
    const pushes = Map.groupBy(action.pushes, ({ part }) => part);
    const isAllowed = everyCommandAllowed(action, (command) => {
      const leadingWords = matching(command, pushes.get(command.part) ?? [], repository);
      if (leadingWords) used.add(leadingWords);
      return leadingWords !== undefined;
    });
    return isAllowed ? allowedWords([...used]) : undefined;
  }

  permits(layout: Layout): Permits[] {
    const repository = this.#repositories.get(layout.repository);
    if (!repository || repository.byWord.size + repository.sites.size === 0) return [];
    const permits: Permits = {
      stage: "grant",
      command(command, pushes) {
        const leadingWords = matching(command, pushes, repository);
        return leadingWords && allowedWords([leadingWords]);
      },
      read(address) {
        const site = repository.sites.values().find((text) => siteAllows(text, address));
        return site && `you allowed reads from ${site} in this project`;
      },
    };
    return [permits];
  }
}

function allowedWords(used: readonly string[]): string {
  return `you allowed commands that start with ${used.map((words) => `"${words}"`).join(" or ")} in this project`;
}

/** A grant for a tool covers no command, doubtful path or hidden secret in its input. */
function isPlainToolCall(action: Action): boolean {
  const { kind, commands, objections, targets } = action;
  return (
    kind === "uncovered" &&
    commands.length + objections.length === 0 &&
    targets.every((target) => objectionsTo(target, action).length === 0)
  );
}

function leastUsedWord(leadingWords: string, { byWord }: RepositoryGrants): string {
  const [program = "", ...rest] = leadingWords.split(" ");
  const uses = (word: string): number => byWord.get(word)?.length ?? 0;
  return rest.filter(isPlainWord).reduce((best, word) => (uses(word) < uses(best) ? word : best), program);
}

function matching(
  command: Command,
  pushes: readonly Push[],
  { root, byWord }: RepositoryGrants,
): string | undefined {
  const own = isWrittenGit(command) ? pushes : [];
  for (const spelling of new Set([command, plainlySpelt(command, own, root)])) {
    const covers = (leadingWords: string): boolean =>
      commandMatches(leadingWords, spelling) && own.every((push) => staysWithin(leadingWords, push));
    for (const word of new Set(spelling.argv)) {
      const found = byWord.get(word)?.find(covers);
      if (found) return found;
    }
  }
  return undefined;
}
