import type { Grant } from "../../shared/store.ts";
import type { Action } from "../action/action.ts";
import type { Command } from "../effects/effects.ts";
import { includesObjection } from "../effects/objections.ts";
import type { Grants } from "../gate/ports.ts";
import { everyCommandAllowed } from "../rules/allow.ts";
import { commandMatches } from "../rules/policy.ts";
import { actionKey } from "./action-key.ts";
import { isPlainWord } from "./leading-words.ts";

interface RepositoryGrants {
  readonly exact: Set<string>;
  /** Leading words, filed under one word that every command that they match must hold. */
  readonly byWord: Map<string, string[]>;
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
    const repository = this.#repositories.get(grant.repository) ?? { exact: new Set(), byWord: new Map() };
    this.#repositories.set(grant.repository, repository);
    if (grant.leadingWords === null) {
      repository.exact.add(grant.key);
      return;
    }
    const word = leastUsedWord(grant.leadingWords, repository);
    repository.byWord.set(word, [...(repository.byWord.get(word) ?? []), grant.leadingWords]);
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
    if (repository.byWord.size === 0 || action.kind !== "shell") return undefined;

    const used = new Set<string>();
    const isAllowed = everyCommandAllowed(action, (command) => {
      const leadingWords = matching(command, repository);
      if (leadingWords) used.add(`"${leadingWords}"`);
      return leadingWords !== undefined;
    });
    if (!isAllowed || used.size === 0) return undefined;
    return `you allowed commands that start with ${[...used].join(" or ")} in this project`;
  }
}

function leastUsedWord(leadingWords: string, { byWord }: RepositoryGrants): string {
  const [program = "", ...rest] = leadingWords.split(" ");
  const uses = (word: string): number => byWord.get(word)?.length ?? 0;
  return rest.filter(isPlainWord).reduce((best, word) => (uses(word) < uses(best) ? word : best), program);
}

function matching(command: Command, { byWord }: RepositoryGrants): string | undefined {
  for (const word of new Set(command.argv)) {
    const found = byWord.get(word)?.find((leadingWords) => commandMatches(leadingWords, command));
    if (found) return found;
  }
  return undefined;
}
