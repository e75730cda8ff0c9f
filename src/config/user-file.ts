import { type Reading, readVersion, type Version } from "../workspace/file-version.ts";

/** Told when the file takes force, with what was skipped in it, and when it breaks or is mended. */
type Listener = (warnings: readonly string[]) => void;

/** A file that has the user's authority, and the version of it that is in force. */
export class UserFile<Value> {
  readonly path: string;
  readonly read: (version: Version) => Reading<Value>;
  readonly #changed: Listener;
  version: Version;
  value: Value;
  /** What is wrong with the file on disk. Meanwhile the last good version stays in force. */
  broken: string | undefined;

  constructor(path: string, read: (version: Version) => Reading<Value>, changed: Listener) {
    this.path = path;
    this.read = read;
    this.#changed = changed;
    this.version = readVersion(path);
    const { value, warnings, broken } = read(this.version);
    // Nothing in a broken file is trusted, so what it would switch off stays on.
    this.value = broken ? read({ path }).value : value;
    this.broken = broken;
    changed(warnings);
  }

  markBroken(cause: string): void {
    this.broken = cause;
    this.#changed([]);
  }

  apply(version: Version, reading = this.read(version)): void {
    this.version = version;
    this.value = reading.value;
    this.broken = reading.broken;
    this.#changed(reading.warnings);
  }
}
