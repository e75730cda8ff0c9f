// The parts of the gate that an omp process has once, and that all its threads share.
import { homedir } from "node:os";
import type { ExtensionAPI, ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { Store } from "../bus/store.ts";
import { TriageClient } from "../bus/triage.ts";
import { Configuration } from "../config/configuration.ts";
import { createStarterFile } from "../config/starter.ts";
import type { Tallies } from "../grants/tally.ts";
import { TamperGuard } from "../guard/guard.ts";
import type { ChangeDialog } from "../guard/ports.ts";
import { didNotLoad } from "../latch.ts";
import type { CodeReviews } from "../review/reviews.ts";
import type { Hider } from "../secrets/hider.ts";
import { type Censor, censorFor } from "../ui/report-text.ts";
import { wipedText } from "../ui/undo-text.ts";
import type { KeptCalls } from "../undo/kept-calls.ts";
import { Workspace } from "../workspace/workspace.ts";
import { BackgroundJobs } from "./background-jobs.ts";
import { type LaunchOptions, readLaunch } from "./launch.ts";
import { checks, loadChecks } from "./loading.ts";
import { Notices } from "./notices.ts";
import { type Omp, type OmpAgent, withUsersPlaceholders } from "./omp.ts";
import { RunReport } from "./run-report.ts";
import { openHider } from "./secrets/hider.ts";

export class Runtime {
  readonly omp: Omp;
  readonly notices: Notices;
  readonly launch: LaunchOptions;
  readonly report: RunReport;
  readonly configuration: Configuration;
  readonly workspace: Workspace;
  readonly store: Store;
  readonly guard: TamperGuard;
  readonly triage: TriageClient;
  readonly jobs = new BackgroundJobs();
  /** A gate that is both installed and named on the command line is handed each event twice. */
  readonly allowedEvents = new WeakSet<object>();
  /** Where a question about a looser config appears: in the thread that was at work last. */
  changeDialog: ChangeDialog | undefined;
  readonly #undoCommand: string;
  #copies: KeptCalls | undefined;
  #reviews: CodeReviews | undefined;
  #tallies: Tallies | undefined;
  #isLoaded: Promise<boolean> | undefined;
  #hider: Promise<Hider> | undefined;

  /** `agent` is the first main agent, and `first` its context. */
  constructor(pi: ExtensionAPI, omp: Omp, agent: OmpAgent, first: ExtensionContext) {
    this.omp = omp;
    this.notices = new Notices(first);
    const { warn } = this.notices;
    this.launch = readLaunch(pi, omp, warn);
    this.report = new RunReport({
      launch: this.launch,
      isHeadless: first.mode !== "tui" && !agent.isInEditor,
      censor: (cwd) => this.#censor(cwd, agent),
      warn,
    });

    const agentDir = omp.utils.getAgentDir();
    createStarterFile(agentDir);
    this.configuration = new Configuration({
      agentDir,
      pluginsDir: omp.utils.getPluginsDir(),
      project: first.cwd,
      runPolicy: this.launch.policy,
      runReport: this.launch.report,
      pinned: this.launch.pinned,
      warn,
    });
    this.workspace = new Workspace({ agentDir });
    this.store = new Store({ agentDir, warn });
    this.#undoCommand = first.mode === "tui" ? "/smart-approve undo" : "omp-verdict undo";
    this.triage = new TriageClient({ warn });
    this.guard = new TamperGuard({
      configuration: this.configuration,
      store: this.store,
      dialog: () => this.changeDialog,
      warn,
    });
  }

  get copies(): KeptCalls {
    this.#copies ??= new (checks().KeptCalls)({
      store: this.store,
      workspace: this.workspace,
      retention: () => this.configuration.config.undo,
      wiped: (call, paths) => this.notices.tell("warning", wipedText(call, paths, this.#undoCommand)),
    });
    return this.#copies;
  }

  get reviews(): CodeReviews {
    this.#reviews ??= new (checks().CodeReviews)(this.store, this.workspace);
    return this.#reviews;
  }

  get tallies(): Tallies {
    this.#tallies ??= new (checks().Tallies)(this.store, this.workspace);
    return this.#tallies;
  }

  /** Loads the rest of the gate. A failure is reported, and fails a headless run. */
  load(): Promise<boolean> {
    this.#isLoaded ??= loadChecks().then(
      () => true,
      (error: unknown) => {
        const problem = `The gate ${didNotLoad(String(error))}`;
        this.notices.warn(problem);
        this.report.noteProblem(problem);
        return false;
      },
    );
    return this.#isLoaded;
  }

  hider(): Promise<Hider> {
    this.#hider ??= openHider(this.omp);
    return this.#hider;
  }

  /** How many different secrets have been hidden. Undefined when hiding is off. */
  async hiddenCount(): Promise<number | undefined> {
    return this.configuration.config.hideSecrets ? ((await this.#hider)?.vault.hiddenCount ?? 0) : undefined;
  }

  async stop(): Promise<void> {
    this.triage.stop();
    await Promise.all([this.#copies?.stop(), this.#reviews?.stop(), this.#tallies?.stop()]);
    await this.store.stop();
  }

  async #censor(cwd: string, agent: OmpAgent): Promise<Censor> {
    const vault = (await this.#hider?.catch(() => undefined))?.vault;
    return censorFor(this.configuration.settings(cwd), [cwd, homedir()], (text) => {
      const rest = withUsersPlaceholders(agent, text);
      return vault?.replace(rest, vault.find(rest)) ?? rest;
    });
  }
}
