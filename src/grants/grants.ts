// Remembered answers: those of this session, and the lasting ones as the store has them.
import { Listeners } from "../../shared/bus/listeners.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Grant } from "../../shared/store.ts";
import type { Action } from "../action/action.ts";
import type { Store } from "../bus/store.ts";
import type { Grants } from "../gate/ports.ts";
import type { Permits } from "../rules/parts.ts";
import type { Layout } from "../workspace/layout.ts";
import { actionKey, labelOf } from "./action-key.ts";
import { GrantSet } from "./grant-set.ts";
import { grantFor, type Scope } from "./scope.ts";

const ID_LENGTH = 8;

export interface ListedGrant extends Grant {
  /** What the user types to revoke it. */
  readonly id: string;
  readonly scope: "session" | "always";
}

export class RememberedAnswers implements Grants {
  readonly #store: Store;
  readonly #listeners = new Listeners();
  #session = new GrantSet("session");
  #lasting = new GrantSet("always");

  constructor(store: Store) {
    this.#store = store;
    store.onGrants((grants) => {
      const before = this.#lasting;
      this.#lasting = new GrantSet("always", grants);
      if (grants.some(({ key }) => !before.has(key))) this.#listeners.notify();
    });
  }

  covering(action: Action): string | undefined {
    return this.#session.covering(action) ?? this.#lasting.covering(action);
  }

  permits(layout: Layout): Permits[] {
    return this.#lasting.permits(layout);
  }

  /** Reports each new grant, another omp process's included, until the returned function is called. */
  onGrant(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /**
   * Allows exactly this action from now on. A session grant applies at once, and a lasting one when this
   * resolves. If that cannot be saved it holds for the session, and this rejects with a message that says so.
   */
  async remember(action: Action, scope: ListedGrant["scope"]): Promise<void> {
    const grant: Grant = {
      key: actionKey(action),
      repository: action.layout.repository,
      label: labelOf(action),
      leadingWords: null,
      createdAt: Date.now(),
    };
    if (scope === "session") return this.#addToSession(grant);
    await this.#store.keep(grant).catch((error: unknown) => {
      this.#addToSession(grant);
      throw storeFailure("The grant holds for this session only, because it could not be saved", error);
    });
  }

  /** A lasting grant for a scope. Rejects with a message for the user if it cannot be saved. */
  async allow(scope: Scope, repository: string): Promise<ListedGrant> {
    const grant = grantFor(scope, repository);
    await this.#store.keep(grant).catch((error: unknown) => {
      throw storeFailure("The grant could not be saved", error);
    });
    return listed(grant, "always");
  }

  /** A repository's grants, the oldest first. Labels are redacted, but not escaped for a terminal. */
  list(repository: string): ListedGrant[] {
    return [
      ...this.#session.all().map((grant) => listed(grant, "session")),
      ...this.#lasting.all().map((grant) => listed(grant, "always")),
    ]
      .filter((grant) => grant.repository === repository)
      .sort((a, b) => a.createdAt - b.createdAt);
  }

  /** Removes the repository's grant with this id, or with `all` every one, and returns what was removed. */
  async revoke(id: string, repository: string): Promise<ListedGrant[]> {
    await this.#store.refresh();
    const revoked = this.list(repository).filter((grant) => id === "all" || grant.id === id);
    const keys = new Set(revoked.map(({ key }) => key));
    const remaining = this.#session.all().filter(({ key }) => !keys.has(key));
    this.#session = new GrantSet("session", remaining);

    // An unreadable store lists nothing, yet its grants will apply again when it is back.
    const isUnseen = !this.#store.health().readable && (id === "all" || revoked.length === 0);
    if (isUnseen) throw storeFailure("No lasting grant was revoked", "the store cannot be read");
    if (revoked.some(({ scope }) => scope === "always")) {
      await this.#store.revoke([...keys]).catch((error: unknown) => {
        throw storeFailure("No lasting grant was revoked", error);
      });
    }
    return revoked;
  }

  /** For when omp moves to another session. */
  forgetSession(): void {
    this.#session = new GrantSet("session");
  }

  #addToSession(grant: Grant): void {
    this.#session.add(grant);
    this.#listeners.notify();
  }
}

function listed(grant: Grant, scope: ListedGrant["scope"]): ListedGrant {
  return { ...grant, id: grant.key.slice(0, ID_LENGTH), scope };
}

function storeFailure(what: string, cause: unknown): Error {
  return new Error(`${what}: ${messageOf(cause)}. See /smart-approve status, then try again.`);
}
