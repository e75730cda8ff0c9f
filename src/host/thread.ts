// A main agent, its subagents and the person that they work for. omp has one thread, or in an editor several.
import type { ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { Listeners } from "../../shared/bus/listeners.ts";
import { waitAtMost } from "../../shared/delay.ts";
import { JudgeClient } from "../bus/judge.ts";
import type { Store } from "../bus/store.ts";
import type { TriageClient } from "../bus/triage.ts";
import type { Settings } from "../config/settings.ts";
import type { Dialogs } from "../escalation/dialogs.ts";
import type { EscalationQueue } from "../escalation/queue.ts";
import type { Copies, Decision, GateParts, Guard, Reviews } from "../gate/ports.ts";
import type { RememberedAnswers } from "../grants/grants.ts";
import type { ChangeDialog } from "../guard/ports.ts";
import { History } from "../ui/history.ts";
import { blockedSummary, noticeOf } from "../ui/verdict-text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Conversations, projectNotes } from "./conversation.ts";
import { raisePatience } from "./handler-timeout.ts";
import { checks, IS_PRINTING } from "./loading.ts";
import { HostModels } from "./models/panel.ts";
import type { OmpAgent } from "./omp.ts";
import type { Runtime } from "./runtime.ts";
import type { Screen } from "./terminal/screen.ts";

/** How soon the footer shows a worker that has gone down or come back. */
const FOOTER_MS = 500;
/** omp allows two seconds for a shutdown, and the audit log must still be flushed. */
const LAST_LOOK_MS = 500;

const interactive = (): typeof import("./interactive.ts") => require("./interactive.ts");

export class Thread implements GateParts {
  readonly runtime: Runtime;
  readonly agent: OmpAgent;
  /** The main agent's context. */
  readonly main: ExtensionContext;
  /** Where the main agent started. */
  readonly project: string;
  readonly workspace: Workspace;
  readonly triage: TriageClient;
  readonly guard: Guard;
  readonly models: HostModels;
  readonly judge: JudgeClient;
  readonly conversations = new Conversations();
  readonly history = new History();
  /** Resolves when omp will wait long enough for a verdict. omp reads its timeout before it calls a handler. */
  readonly patienceMs: Promise<number>;
  /** Reports each use of the master switch. */
  readonly switched = new Listeners();
  /** Undefined when headless. */
  readonly dialogs: Dialogs | undefined;
  readonly #screen: Screen | undefined;
  readonly #queue: EscalationQueue | undefined;
  readonly #changeDialog: ChangeDialog | undefined;
  readonly #stopping = new AbortController();
  #grants: RememberedAnswers | undefined;
  #isOn: boolean;
  #session: { readonly id: string; readonly cwd: string };
  #isSessionNew = false;
  #started: Promise<void> | undefined;
  #notes: Promise<string | undefined> | undefined;

  constructor(runtime: Runtime, agent: OmpAgent, main: ExtensionContext) {
    const { omp, launch } = runtime;
    const { warn } = runtime.notices;
    this.runtime = runtime;
    this.agent = agent;
    this.main = main;
    this.project = main.cwd;
    this.#isOn = launch.isOn;
    this.#session = { id: main.sessionManager.getSessionId(), cwd: main.cwd };
    this.workspace = runtime.workspace;
    this.triage = runtime.triage;
    this.guard = { check: (request) => runtime.guard.check(request, this.project) };
    this.models = new HostModels({
      omp,
      context: () => main,
      settings: () => agent.settings,
      override: () => launch.model,
      environment: launch.environment,
      warn,
    });
    this.judge = new JudgeClient(this.models, omp.utils.getAgentDir());

    this.#screen = main.mode === "tui" ? new (interactive().Screen)(main.ui, omp) : undefined;
    const dialogs = agent.isInEditor ? interactive().editorDialogs(main.ui) : this.#screen?.dialogs;
    this.dialogs = dialogs;
    if (dialogs) {
      const { EscalationQueue, changeDialog } = interactive();
      const changed = (): void => this.#showFooter();
      this.#queue = new EscalationQueue({
        dialogs,
        grants: this.grants,
        workspace: this.workspace,
        warn,
        changed,
      });
      this.#changeDialog = changeDialog(dialogs, this.#stopping.signal);
    }
    runtime.changeDialog = this.#changeDialog;
    this.patienceMs = raisePatience(omp, agent, dialogs !== undefined, warn);
    if (this.#screen) main.setInterval(() => this.#showFooter(), FOOTER_MS);
    // An editor does not know of the thread yet, so it could not show a question.
    if (!agent.isInEditor) this.switchTo(this.#isOn);
  }

  get copies(): Copies {
    return this.runtime.copies;
  }

  get reviews(): Reviews {
    return this.runtime.reviews;
  }

  get grants(): RememberedAnswers {
    this.#grants ??= new (checks().RememberedAnswers)(this.runtime.store);
    return this.#grants;
  }

  get isOn(): boolean {
    return this.#isOn;
  }

  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Where the main agent works now, which `/move` and `/resume` can change. */
  get cwd(): string {
    return this.main.sessionManager.getCwd();
  }

  /** The master switch. */
  switchTo(isOn: boolean): void {
    this.#isOn = isOn;
    this.switched.notify();
    // A failure to get ready is met again, and reported, by the first call.
    if (isOn) this.ready().catch(() => undefined);
    this.#showFooter();
  }

  /** Starts the workers on its first call, and resolves when a verdict has all that it needs. */
  async ready(): Promise<{ patienceMs: number; notes: string | undefined }> {
    this.runtime.changeDialog = this.#changeDialog;
    this.#started ??= this.#start();
    this.#notes ??= projectNotes(this.runtime.omp, this.cwd);
    const [patienceMs, notes] = await Promise.all([this.patienceMs, this.#notes, this.#started]);
    return { patienceMs, notes };
  }

  /** Does what the first verdict needs while omp waits for its model. */
  prepare(): void {
    void this.runtime.load();
    if (this.#isOn && IS_PRINTING) this.runtime.guard.lookSoon(this.project);
  }

  settings(cwd: string): Settings {
    return this.runtime.configuration.settings(cwd, this.project);
  }

  person(): EscalationQueue | undefined {
    return this.#queue;
  }

  /** In the order in which a call meets them. */
  workers(): { triage: TriageClient; judge: JudgeClient["actor"]; store: Store["actor"] } {
    return { triage: this.triage, judge: this.judge.actor, store: this.runtime.store.actor };
  }

  record(decision: Decision): void {
    const { configuration, store, launch, notices, report } = this.runtime;
    const { config } = configuration;
    this.history.add(decision);
    report.add(decision);
    if (decision.final.verdict === "deny") this.#noteProblems(decision.request.call.cwd);
    this.conversations.note(decision);
    this.runtime.tallies.note(decision);
    checks().logDecision(store, decision, this.#session.id, config);
    const wishes = { debug: launch.debug, notifyAllows: config.notifyAllows, isHeadless: !this.#screen };
    const notice = noticeOf(decision, wishes);
    if (notice) notices.tell(notice.level, notice.message);
  }

  /** After `/new`, `/resume` and the like. The master switch and the guard's lock outlast a session. */
  followSession(): void {
    this.#screen?.attach();
    this.#showFooter();
    const [id, cwd] = [this.main.sessionManager.getSessionId(), this.cwd];
    if (id === this.#session.id && cwd === this.#session.cwd) return;
    if (id !== this.#session.id) {
      this.#grants?.forgetSession();
      this.conversations.reset();
      this.judge.reset();
    }
    this.#session = { id, cwd };
    this.#isSessionNew = true;
  }

  /** omp clears the screen after it has announced a new session, so warnings wait for the first turn. */
  beginTurn(): void {
    // `/move` sends no event.
    this.followSession();
    if (this.#isSessionNew) this.startAfresh();
    this.#isSessionNew = false;
  }

  /** For every session but the first of the process: what was read or said before does not count. */
  startAfresh(): void {
    const { omp, notices, configuration } = this.runtime;
    this.#notes = projectNotes(omp, this.cwd, { isCacheStale: true });
    notices.forgetSession();
    configuration.warnAgain(this.cwd, this.project);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#queue?.close();
    this.judge.actor.stop();
    // The calls that this has cut short get to write their records before the flush.
    await new Promise(setImmediate);
    // A gate that cannot load fails even a run that made no call.
    await this.runtime.load();
    if (this.#isOn && !this.#queue) await this.#lookOnceMore();
    const summary = blockedSummary(this.history);
    if (summary && !this.#queue) this.runtime.notices.tell("warning", summary);
  }

  async #lookOnceMore(): Promise<void> {
    const looked = this.runtime.guard.lookOnceMore(this.project).catch(() => undefined);
    await waitAtMost(LAST_LOOK_MS, looked);
    this.#noteProblems(this.project);
  }

  #noteProblems(cwd: string): void {
    const { report, guard } = this.runtime;
    report.noteProblem(guard.locked ?? this.settings(cwd).broken);
  }

  async #start(): Promise<void> {
    const { configuration, guard, store } = this.runtime;
    const tiers = configuration.config.semanticAdjudication;
    // The built-in model's first stage may settle all of a one-off run, so there its network starts when needed.
    const isOneOff = this.main.mode === "print" || this.main.mode === "json";
    if (!isOneOff || tiers?.tier1Model !== "builtin") void this.triage.warm(tiers);
    void (IS_PRINTING ? guard.review() : guard.start(this.project));
    // A headless run may never need the judge, and its start is short beside a model's answer.
    if (this.#screen) this.judge.actor.warm();
    await store.refresh();
  }

  #showFooter(): void {
    this.#screen?.showFooter({
      isOn: this.#isOn,
      isLocked: this.runtime.guard.locked !== undefined,
      waiting: this.#queue?.waiting().length ?? 0,
      provider: this.judge.condition(),
      workers: Object.values(this.workers()).map((worker) => worker.health()),
    });
  }
}
