// Every agent's asks, put to the person one at a time and in the order in which they came.
import PQueue from "p-queue";
import { delayUntil } from "../../shared/delay.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Answer, Ask, Person } from "../gate/ports.ts";
import { actionKey } from "../grants/action-key.ts";
import type { RememberedAnswers } from "../grants/grants.ts";
import { savingScopes } from "../grants/offers.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { askQuestion, askSubject, CHOICES, scopeChoice } from "./ask-question.ts";
import type { Dialog, Dialogs } from "./dialogs.ts";

export interface QueueOptions {
  readonly dialogs: Dialogs;
  readonly grants: Pick<RememberedAnswers, "covering" | "onGrant" | "remember" | "allow">;
  readonly workspace: Workspace;
  /** Called when an ask joins or leaves. */
  changed(): void;
  warn(message: string): void;
}

export interface WaitingAsk {
  readonly ask: Ask;
  readonly since: number;
}

interface Entry extends WaitingAsk {
  /** Equal for asks that can share a dialog. */
  readonly key: string;
  /** Fires when it leaves the queue, which closes its dialog. */
  readonly left: AbortController;
  resolve(answer: Answer): void;
}

export class EscalationQueue implements Person {
  readonly #options: QueueOptions;
  readonly #entries = new Set<Entry>();
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #stopListening: () => void;
  #isClosed = false;

  constructor(options: QueueOptions) {
    this.#options = options;
    this.#stopListening = options.grants.onGrant(() =>
      this.#answer(
        this.waiting().filter(({ ask }) => this.#isGranted(ask)),
        granted(),
      ),
    );
  }

  ask(ask: Ask): Promise<Answer> {
    if (this.#isClosed || ask.request.signal.aborted) return Promise.resolve(CANCELLED);
    // A grant may have been made while the judge was thinking.
    if (this.#isGranted(ask)) return Promise.resolve(granted());

    const { promise, resolve } = Promise.withResolvers<Answer>();
    const key = `${actionKey(ask.action)} ${ask.grantable} ${ask.code?.found.map(({ keys }) => keys)}`;
    const entry: Entry = { ask, since: Date.now(), key, left: new AbortController(), resolve };
    const timer = setTimeout(() => this.#answer([entry], TIMED_OUT), delayUntil(ask.deadline));
    entry.left.signal.addEventListener("abort", () => clearTimeout(timer));
    ask.request.signal.addEventListener("abort", () => this.#answer([entry], CANCELLED));
    this.#entries.add(entry);
    this.#changed();
    void this.#turns.add(() => this.#serve(entry));
    return promise;
  }

  /** The oldest first. */
  waiting(): Entry[] {
    return [...this.#entries];
  }

  /** For shutdown: every ask goes unanswered, those of the calls that are still being judged too. */
  close(): void {
    this.#isClosed = true;
    this.#stopListening();
    this.#answer(this.waiting(), CANCELLED);
  }

  async #serve(entry: Entry): Promise<void> {
    if (!this.#entries.has(entry)) return;
    try {
      await this.#options.dialogs.open(entry.left.signal, (dialog) => this.#put(entry, dialog));
    } catch (error) {
      this.#answer([entry], { kind: "unanswered", why: `the dialog failed: ${messageOf(error)}` });
    }
  }

  async #put(entry: Entry, dialog: Dialog): Promise<void> {
    const { grants, workspace } = this.#options;
    const { action, uncovered = action, grantable, ruling } = entry.ask;
    const [scope] = grantable === "never" || ruling.wouldDeny ? [] : savingScopes(uncovered, workspace);
    const subject = await askSubject(entry.ask);
    if (!this.#entries.has(entry)) return;
    const choice = await dialog.choose(() => {
      const sharing = this.#sharing(entry).length;
      return askQuestion(entry.ask, subject, sharing, this.#entries.size - sharing, scope);
    });
    if (choice === CHOICES.once) return this.#answer([entry], { kind: "allowed", at: Date.now() });
    if (choice === CHOICES.session) return this.#grant(entry, grants.remember(action, "session"));
    if (choice === CHOICES.always) return this.#grant(entry, grants.remember(action, "always"));
    if (scope && choice === scopeChoice(scope))
      return this.#grant(entry, grants.allow(scope, action.layout.repository));

    const note = choice === CHOICES.explain ? await dialog.type("Denied. Tell the agent why:") : undefined;
    this.#answer(this.#sharing(entry), { kind: "declined", at: Date.now(), note: note?.trim() || undefined });
  }

  /** The calls go on only once the grant is stored, so that an omp which exits after them has kept it. */
  async #grant(entry: Entry, storing: Promise<unknown>): Promise<void> {
    await storing.catch((error: unknown) => this.#options.warn(messageOf(error)));
    this.#answer(this.#sharing(entry), granted());
  }

  #sharing({ key }: Entry): Entry[] {
    return this.waiting().filter((entry) => entry.key === key);
  }

  /** No grant passes what the rules themselves asked about. */
  #isGranted({ grantable, action }: Ask): boolean {
    return grantable !== "never" && this.#options.grants.covering(action) !== undefined;
  }

  #answer(entries: readonly Entry[], answer: Answer): void {
    const leaving = entries.filter((entry) => this.#entries.delete(entry));
    for (const entry of leaving) {
      entry.resolve(answer);
      entry.left.abort();
    }
    if (leaving.length > 0) this.#changed();
  }

  #changed(): void {
    this.#options.dialogs.refresh();
    this.#options.changed();
  }
}

const CANCELLED: Answer = { kind: "unanswered", why: "the call was cancelled" };
const TIMED_OUT: Answer = { kind: "unanswered", why: "nobody answered in time" };

function granted(): Answer {
  return { kind: "granted", at: Date.now() };
}
