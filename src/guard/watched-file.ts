// One of the user's files: notices that it changed, and decides whether the change takes force.
import { dirname } from "node:path";
import { Stamp } from "../../shared/stamp.ts";
import type { UserFile } from "../config/user-file.ts";
import {
  isMissing,
  isSameVersion,
  readVersion,
  replaceFile,
  type Version,
} from "../workspace/file-version.ts";
import { realPath } from "../workspace/real-path.ts";
import type { Difference } from "./differences.ts";
import type { GuardParts } from "./ports.ts";
import { restore } from "./restore.ts";

/** An editor, or another omp's setter, saves in several steps. This lets it finish. */
const SAVE_GRACE_MS = 50;

interface WatchOptions<Value> extends GuardParts {
  readonly file: UserFile<Value>;
  differences(before: Value, after: Value): Difference[];
  /** Deleting the file loosens, whatever it held. */
  readonly essential: boolean;
  lock(cause: string, outcome: string): void;
}

export class WatchedFile<Value> {
  readonly path: string;
  readonly #options: WatchOptions<Value>;
  readonly #file: UserFile<Value>;
  readonly #stamp: Stamp;
  #onDisk: Version;
  /** The last version that was dealt with, and the last one that a review took up. */
  #settled: Version | undefined;
  #takenUp: Version | undefined;
  /** Where the file's bytes were when they took force. Undefined until a version has passed a review. */
  #realPath: string | undefined;
  #review: Promise<void> | undefined;

  constructor(options: WatchOptions<Value>) {
    this.#options = options;
    this.#file = options.file;
    this.path = options.file.path;
    this.#stamp = new Stamp(this.path);
    this.#onDisk = options.file.version;
  }

  /** Whether what is on disk has yet to be accepted, restored or found broken. */
  unsettled(): boolean {
    this.#look();
    if (this.#onDisk === this.#settled) return false;
    // A headless start applies whatever it finds, so no call need wait for the store's answer.
    const starting =
      !this.#realPath && this.#takenUp === this.#file.version && this.#onDisk === this.#takenUp;
    return !starting || this.#options.dialog() !== undefined;
  }

  /** Ends when the file is settled or a dialog is dismissed. Callers share one review, and so one dialog. */
  review(): Promise<void> {
    this.#review ??= this.#reviewUntilSettled().finally(() => {
      this.#review = undefined;
    });
    return this.#review;
  }

  /** Saves a setter's text. The store hears of it first, so that no other omp sees a change it cannot explain. */
  async save(text: string): Promise<void> {
    const [before, after] = [this.#onDisk, { path: this.path, bytes: Buffer.from(text) }];
    await this.#record(after);
    try {
      if (this.#look() !== before) throw new Error(`${this.path} changed meanwhile. Try again.`);
      replaceFile(realPath(this.path), text);
    } catch (error) {
      await this.#record(this.#file.version);
      throw error;
    }
    this.#onDisk = after;
    this.#apply(after);
  }

  async #reviewUntilSettled(): Promise<void> {
    while (this.#look() !== this.#settled) {
      this.#takenUp = this.#onDisk;
      if ((await this.#consider(this.#onDisk)) === "stop") return;
    }
  }

  async #consider(version: Version): Promise<"stop" | undefined> {
    const beforeStart = !this.#realPath;
    const deleted = !beforeStart && isMissing(version) && !isMissing(this.#file.version);
    const broken = version === this.#file.version ? this.#file.broken : this.#file.read(version).broken;
    if (broken && !deleted) {
      this.#file.markBroken(broken);
      this.#settled = version;
      return undefined;
    }

    const stored = await this.#stored();
    const baseline = beforeStart ? stored?.version : this.#file.version;
    const isAccepted = stored?.version !== undefined && isSameVersion(stored.version, version);
    const changes = baseline && !isAccepted ? this.#changes(baseline, version) : [];
    if (baseline && changes.some(({ looser }) => looser)) return this.#challenge(baseline, version, changes);

    this.#apply(version);
    // What is in force may be a headless start's, which nobody has accepted. It must not become the record.
    const loosensRecord =
      stored?.version && this.#changes(stored.version, version).some(({ looser }) => looser);
    if (stored && !isAccepted && !loosensRecord) await this.#record(version);
    return undefined;
  }

  /** Responds to a loosening that no setter and no person has accepted. */
  async #challenge(baseline: Version, version: Version, changes: Difference[]): Promise<"stop" | undefined> {
    const { warn, lock, configuration } = this.#options;
    const [beforeStart, dialog] = [!this.#realPath, this.#options.dialog()];
    const keys = [...new Set(changes.filter(({ looser }) => looser).map(({ key }) => key))].join(", ");
    if (beforeStart && !dialog) {
      warn(
        `${this.path} is looser than its last accepted version (${keys}), and applies to this run. To review the change, start omp in a terminal.`,
      );
      this.#apply(version);
      return undefined;
    }

    await Bun.sleep(SAVE_GRACE_MS);
    if (this.#look() !== version) return undefined;
    const lines = changes.toSorted((a, b) => Number(b.looser) - Number(a.looser)).map(({ detail }) => detail);
    const question = { path: this.path, changes: lines, beforeStart };
    const answer = dialog ? await dialog(question).catch(() => undefined) : "restore";
    if (answer === "keep") {
      await this.#record(version);
      this.#apply(version);
      return undefined;
    }
    if (answer === "restore") {
      // A link that was put in the file's place is not followed: it could lead to any file.
      const real = realPath(this.path);
      const path = real === (this.#realPath ?? real) ? real : this.path;
      const outcome = restore([{ ...baseline, path }], dirname(path), configuration.agentDir);
      this.#apply(baseline);
      lock(`${this.path} was loosened (${keys})`, outcome);
    }
    return "stop";
  }

  #changes(before: Version, after: Version): Difference[] {
    if (isSameVersion(before, after)) return [];
    const changes = this.#options.differences(this.#file.read(before).value, this.#file.read(after).value);
    if (!isMissing(after)) return changes;
    return [{ key: "deleted", detail: "the file was deleted", looser: this.#options.essential }, ...changes];
  }

  #apply(version: Version): void {
    if (version !== this.#file.version) this.#file.apply(version);
    this.#settled = version;
    this.#realPath = realPath(this.path);
  }

  #look(): Version {
    if (this.#stamp.moved()) {
      const version = readVersion(this.path);
      if (!isSameVersion(version, this.#onDisk)) this.#onDisk = version;
    }
    return this.#onDisk;
  }

  /** The last accepted version, if there is one. Undefined while the store is down. */
  async #stored(): Promise<{ version?: Version } | undefined> {
    try {
      const accepted = await this.#options.store.accepted(this.path);
      const bytes = typeof accepted?.text === "string" ? Buffer.from(accepted.text) : undefined;
      return { version: accepted && { path: this.path, bytes } };
    } catch {
      return undefined;
    }
  }

  /** A failure is safe: any other omp, and the next start, then ask about the version. */
  async #record({ bytes }: Version): Promise<void> {
    await this.#options.store.accept(this.path, bytes?.toString() ?? null).catch(() => undefined);
  }
}
