// Tamper detection: before each verdict, makes sure that the gate's files are still the ones it started with.
import { relative } from "node:path";
import { waitWhileWanted } from "../../shared/delay.ts";
import { messageOf } from "../../shared/errors.ts";
import { anyMoved, Stamp } from "../../shared/stamp.ts";
import type { Ruling } from "../../shared/verdict.ts";
import { type Change, editConfig } from "../config/edit-config.ts";
import type { ConfigEditor } from "../config/setters.ts";
import type { Config } from "../config/settings.ts";
import { STARTER_TEXT } from "../config/starter.ts";
import type { GateRequest, Guard } from "../gate/ports.ts";
import { CodeSnapshot } from "./code-snapshot.ts";
import { configDifferences, policyDifferences } from "./differences.ts";
import type { GuardParts } from "./ports.ts";
import { restore } from "./restore.ts";
import { WatchedFile } from "./watched-file.ts";

/** The user's editor and background jobs end no call, so the costlier checks are also repeated by the clock. */
const SWEEP_INTERVAL_MS = 1000;

/** These can start an isolated subagent, for which omp reads the project's files afresh. */
const SPAWNING_TOOLS = new Set(["task", "eval"]);

type Reviewed = Pick<WatchedFile<unknown>, "path" | "unsettled" | "review">;

/** Where an agent works, and where its main agent started. */
interface Place {
  readonly cwd: string;
  readonly project: string | undefined;
}

interface ProjectWatch {
  readonly policies: readonly Stamp[];
  readonly disablers: readonly Stamp[];
  /** The sweep in which the disablers were last looked at. */
  sweep: number;
}

/** One per omp process. Call `createStarterFile` before making its Configuration, and `start` after making it. */
export class TamperGuard implements Guard, ConfigEditor {
  readonly #parts: GuardParts;
  readonly #configFile: WatchedFile<Config>;
  readonly #files: readonly Reviewed[];
  readonly #projects = new Map<string, ProjectWatch>();
  #code: CodeSnapshot | undefined;
  #lock: Ruling | undefined;
  #sweeps = 0;
  #sweepDueAt = 0;
  #sweeping: Promise<void> | undefined;

  constructor(parts: GuardParts) {
    this.#parts = parts;
    const { configFile, policyFiles } = parts.configuration;
    const common: GuardParts & { lock(cause: string, outcome: string): void } = {
      configuration: parts.configuration,
      store: parts.store,
      dialog: () => parts.dialog(),
      warn: (message) => parts.warn(message),
      lock: (cause, outcome) => this.#lockUp(cause, outcome),
    };
    this.#configFile = new WatchedFile({
      ...common,
      file: configFile,
      differences: configDifferences,
      essential: true,
    });
    const policies = policyFiles.map(
      (file) => new WatchedFile({ ...common, file, differences: policyDifferences, essential: false }),
    );
    this.#files = [this.#configFile, ...policies];
  }

  get config(): Config {
    return this.#parts.configuration.config;
  }

  /** Why every call is denied until omp restarts. */
  get locked(): string | undefined {
    return this.#lock?.reason;
  }

  start(project = this.#parts.configuration.project): Promise<void> {
    if (project) this.lookSoon(project);
    return this.review();
  }

  /** Compares the files with their last accepted versions. It may wait on a dialog, and it never rejects. */
  async review(): Promise<void> {
    await Promise.allSettled(this.#files.map((file) => file.review()));
  }

  /** The first look, or else the first verdict, takes note of the gate's code. */
  lookSoon(project: string): void {
    this.#lookLater({ cwd: project, project });
  }

  /** To be called when an allowed call that may write has ended. */
  callEnded(cwd: string, project?: string): void {
    this.#sweepDueAt = 0;
    this.#lookLater({ cwd, project });
  }

  async check(request: GateRequest, project?: string): Promise<Ruling | undefined> {
    await this.#look({ cwd: request.call.cwd, project }, SPAWNING_TOOLS.has(request.call.tool));
    if (this.#lock) return this.#lock;
    const unsettled = this.#files.filter((file) => file.unsettled());
    if (unsettled.length === 0) return undefined;

    await waitWhileWanted(request, Promise.all(unsettled.map((file) => file.review())));
    const undecided = this.#files.find((file) => file.unsettled());
    if (this.#lock || !undecided) return this.#lock;
    return tamper(
      `${undecided.path} was changed, and the user has not said whether to keep the change.`,
      "The user will be asked again at the next call.",
    );
  }

  /** At the end of a run, since no verdict follows its last call. */
  async lookOnceMore(project: string): Promise<void> {
    await this.#look({ cwd: project, project });
    if (!this.#lock) await Promise.all(this.#files.map((file) => file.unsettled() && file.review()));
  }

  async save(changes: readonly Change[]): Promise<void> {
    const { configuration } = this.#parts;
    if (!this.#lock) await this.#configFile.review();
    if (this.#lock) throw new Error(this.#lock.reason);
    if (this.#configFile.unsettled())
      throw new Error("the config has a change that is neither kept nor restored.");
    const { broken } = configuration.settings(configuration.project ?? configuration.agentDir);
    if (broken) throw new Error(`the config is broken. Mend it first: ${broken}`);
    const text = configuration.configFile.version.bytes?.toString() ?? STARTER_TEXT;
    await this.#configFile.save(changes.reduce(editConfig, text));
  }

  /** Does the work while omp waits for its model, so that the next verdict usually finds it done. */
  #lookLater(place: Place): void {
    setImmediate(() =>
      this.#look(place).catch((error: unknown) => {
        this.#parts.warn(`The gate could not check its own files: ${messageOf(error)}. It will try again.`);
      }),
    );
  }

  async #look(place: Place, maySpawn = false): Promise<void> {
    // A sweep that is under way may have begun before the last call ended. Those who wait for it share the next.
    await this.#sweeping;
    if (!this.#lock && performance.now() >= this.#sweepDueAt) this.#sweeping ??= this.#sweep();
    await this.#sweeping;
    if (this.#lock) return;
    const watch = this.#watchOver(place);
    const disablersMoved = (maySpawn || watch.sweep !== this.#sweeps) && anyMoved(watch.disablers);
    watch.sweep = this.#sweeps;
    if (anyMoved(watch.policies) || disablersMoved)
      this.#parts.configuration.rereadProject(place.cwd, place.project);
  }

  #watchOver({ cwd, project = this.#parts.configuration.project }: Place): ProjectWatch {
    const key = `${project}\0${cwd}`;
    const known = this.#projects.get(key);
    if (known) return known;
    const { policies, disablers } = this.#parts.configuration.projectFiles(cwd, project);
    const stamps = (paths: string[]): Stamp[] => paths.map((path) => new Stamp(path));
    const watch = { policies: stamps(policies), disablers: stamps(disablers), sweep: 0 };
    this.#projects.set(key, watch);
    return watch;
  }

  async #sweep(): Promise<void> {
    this.#sweepDueAt = performance.now() + SWEEP_INTERVAL_MS;
    try {
      await this.#sweepCode();
      this.#sweeps++;
    } catch (error) {
      this.#sweepDueAt = 0;
      throw error;
    } finally {
      this.#sweeping = undefined;
    }
  }

  async #sweepCode(): Promise<void> {
    const { packageRoot, agentDir, developing } = this.#parts.configuration;
    if (developing) return;
    const originals = (await this.#code?.changed(this.#parts.store)) ?? [];
    this.#code ??= new CodeSnapshot(packageRoot);
    const [first] = originals;
    if (!first) return;
    const others = originals.length > 1 ? ` and ${originals.length - 1} more` : "";
    const outcome = this.#code.isCheckout
      ? `It is a git checkout, so nothing was overwritten: review it with git in ${packageRoot}.`
      : restore(originals, packageRoot, agentDir);
    this.#lockUp(`the gate's code was changed (${relative(packageRoot, first.path)}${others})`, outcome);
  }

  #lockUp(cause: string, outcome: string): void {
    const reason = `The gate is locked because ${cause}.`;
    this.#lock ??= tamper(reason, "Every call is denied until the user restarts omp.");
    this.#parts.warn(`${reason} ${outcome} Every call is denied until you restart omp.`);
  }
}

function tamper(reason: string, advice: string): Ruling {
  return { verdict: "deny", stage: "self-protection", origin: "tamper", reason, advice };
}
