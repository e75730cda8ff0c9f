// The gate's parts, put together once for an omp process and shared by all its agents.
import type { ExtensionAPI, ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { logDecision } from "../bus/audit.ts";
import { JudgeClient } from "../bus/judge.ts";
import { Store } from "../bus/store.ts";
import { TriageClient } from "../bus/triage.ts";
import { Configuration } from "../config/configuration.ts";
import type { Settings } from "../config/settings.ts";
import { createStarterFile } from "../config/starter.ts";
import { changeDialog } from "../escalation/change-dialog.ts";
import { EscalationQueue } from "../escalation/queue.ts";
import type { Decision, GateParts } from "../gate/ports.ts";
import { RememberedAnswers } from "../grants/grants.ts";
import { TamperGuard } from "../guard/guard.ts";
import { History } from "../ui/history.ts";
import { blockedSummary, noticeOf } from "../ui/verdict-text.ts";
import { isWithin } from "../workspace/paths.ts";
import { Workspace } from "../workspace/workspace.ts";
import { BackgroundJobs } from "./background-jobs.ts";
import { Conversations } from "./conversation.ts";
import { raisePatience } from "./handler-timeout.ts";
import { type LaunchOptions, readLaunch } from "./launch.ts";
import { HostModels } from "./models/panel.ts";
import { Notices } from "./notices.ts";
import type { Omp } from "./omp.ts";
import { Screen } from "./terminal/screen.ts";

/** How soon the footer shows a worker that has gone down or come back. */
const FOOTER_MS = 500;

export class Runtime implements GateParts {
  /** The main agent's context. Its `cwd` is the one at start. */
  readonly main: ExtensionContext;
  readonly notices: Notices;
  readonly launch: LaunchOptions;
  readonly configuration: Configuration;
  readonly workspace: Workspace;
  readonly store: Store;
  readonly grants: RememberedAnswers;
  readonly guard: TamperGuard;
  readonly triage: TriageClient;
  readonly judge: JudgeClient;
  readonly conversations = new Conversations();
  readonly jobs = new BackgroundJobs();
  readonly history = new History();
  /** A gate that is both installed and named on the command line is handed each event twice. */
  readonly allowedEvents = new WeakSet<object>();
  /** Resolves when omp will wait long enough for a verdict. omp reads its timeout before it calls a handler. */
  readonly patienceMs: Promise<number>;
  readonly #omp: Omp;
  readonly #screen: Screen | undefined;
  readonly #queue: EscalationQueue | undefined;
  readonly #stopping = new AbortController();
  #isOn: boolean;
  #sessionId: string;
  #ready: Promise<{ patienceMs: number; projectNotes: string | undefined }> | undefined;

  constructor(pi: ExtensionAPI, omp: Omp, main: ExtensionContext) {
    this.main = main;
    this.#omp = omp;
    this.#sessionId = main.sessionManager.getSessionId();
    this.notices = new Notices(main);
    const { warn } = this.notices;
    this.launch = readLaunch(pi, omp, warn);
    this.#isOn = this.launch.isOn;

    const agentDir = omp.utils.getAgentDir();
    const pluginsDir = omp.utils.getPluginsDir();
    const { policy: runPolicy, pinned, model } = this.launch;
    createStarterFile(agentDir);
    this.configuration = new Configuration({
      agentDir,
      pluginsDir,
      project: main.cwd,
      runPolicy,
      pinned,
      warn,
    });
    this.workspace = new Workspace({ agentDir });
    this.store = new Store({ agentDir, warn });
    this.grants = new RememberedAnswers(this.store);
    this.triage = new TriageClient({ warn });
    this.judge = new JudgeClient(
      new HostModels({
        ai: omp.ai,
        context: () => main,
        settings: () => omp.agent.settings,
        override: () => model,
        projectVariables: this.launch.projectVariables,
        warn,
      }),
    );

    this.#screen = main.mode === "tui" ? new Screen(main.ui, omp) : undefined;
    const dialogs = this.#screen?.dialogs;
    this.#queue =
      dialogs &&
      new EscalationQueue({ dialogs, grants: this.grants, warn, changed: () => this.#showFooter() });
    const dialog = dialogs && changeDialog(dialogs, this.#stopping.signal);
    this.guard = new TamperGuard({
      configuration: this.configuration,
      store: this.store,
      dialog: () => dialog,
      warn,
    });
    this.patienceMs = raisePatience(omp, dialogs !== undefined, warn);
    if (dialogs) main.setInterval(() => this.#showFooter(), FOOTER_MS);
    this.switchTo(this.#isOn);
  }

  get isOn(): boolean {
    return this.#isOn;
  }

  get isStopped(): boolean {
    return this.#stopping.signal.aborted;
  }

  /** Where the main agent works now, which `/move` and `/resume` can change. */
  get cwd(): string {
    return this.main.sessionManager.getCwd();
  }

  /** The master switch. */
  switchTo(isOn: boolean): void {
    this.#isOn = isOn;
    // A failure to get ready is met again, and reported, by the first call.
    if (isOn) this.ready().catch(() => undefined);
    this.#showFooter();
  }

  /** Starts the workers on its first call, and resolves when a verdict has all that it needs. */
  ready(): Promise<{ patienceMs: number; projectNotes: string | undefined }> {
    this.#ready ??= this.#start();
    return this.#ready;
  }

  settings(cwd: string): Settings {
    return this.configuration.settings(cwd);
  }

  person(): EscalationQueue | undefined {
    return this.#queue;
  }

  /** In the order in which a call meets them. */
  workers(): { triage: TriageClient; judge: JudgeClient["actor"]; store: Store["actor"] } {
    return { triage: this.triage, judge: this.judge.actor, store: this.store.actor };
  }

  record(decision: Decision): void {
    const { config } = this.configuration;
    this.history.add(decision);
    this.conversations.note(decision);
    logDecision(this.store, decision, this.#sessionId, config);
    const wishes = { debug: this.launch.debug, notifyAllows: config.notifyAllows, isHeadless: !this.#screen };
    const notice = noticeOf(decision, wishes);
    if (notice) this.notices.tell(notice.level, notice.message);
  }

  /** omp cuts an isolated subagent's copy loose from its repository, so git's files no longer name it. */
  subagentStarted(cwd: string): void {
    if (isWithin(cwd, this.#omp.utils.getWorktreesDir())) this.workspace.noteCopy(cwd, this.cwd);
  }

  /** After `/new`, `/resume` and the like. The master switch and the guard's lock outlast a session. */
  sessionSwitched(): void {
    this.#screen?.attach();
    this.#showFooter();
    const sessionId = this.main.sessionManager.getSessionId();
    if (sessionId === this.#sessionId) return;
    this.#sessionId = sessionId;
    this.grants.forgetSession();
    this.notices.forgetSession();
    this.conversations.reset();
    this.judge.reset();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#queue?.close();
    this.triage.stop();
    this.judge.actor.stop();
    // The calls that this has cut short get to write their records before the flush.
    await new Promise(setImmediate);
    const summary = blockedSummary(this.history);
    if (summary && !this.#screen) this.notices.tell("warning", summary);
    await this.store.stop();
  }

  async #start(): Promise<{ patienceMs: number; projectNotes: string | undefined }> {
    void this.triage.warm(this.configuration.config.semanticAdjudication);
    void this.guard.start();
    // A headless run may never need the judge, and its start is short beside a model's answer.
    if (this.#screen) this.judge.actor.warm();
    const [patienceMs, notes] = await Promise.all([
      this.patienceMs,
      this.#omp.agent.discoverContextFiles(this.main.cwd).catch(() => []),
      this.store.refresh(),
    ]);
    return { patienceMs, projectNotes: notes.map(({ content }) => content).join("\n") || undefined };
  }

  #showFooter(): void {
    this.#screen?.showFooter({
      isOn: this.#isOn,
      isLocked: this.guard.locked !== undefined,
      waiting: this.#queue?.waiting().length ?? 0,
      isJudgeUnavailable: this.judge.condition().unavailable.length > 0,
      workers: Object.values(this.workers()).map((worker) => worker.health()),
    });
  }
}
