import { join } from "node:path";
import { lineage } from "../../shared/lineage.ts";
import type { Recorder } from "../effects/recorder.ts";
import type { WorkspaceFacts } from "../programs/language/program.ts";
import { MAX_MATCHES } from "../workspace/glob.ts";
import type { Repository } from "../workspace/repository.ts";

/** The disk as a table sees it: each search is paid for, and one that a pending write could change is recorded. */
export class CallFacts implements WorkspaceFacts {
  readonly home: string;
  readonly temp: string;
  readonly #recorder: Recorder;

  constructor(recorder: Recorder) {
    this.home = recorder.workspace.home;
    this.temp = recorder.workspace.temp;
    this.#recorder = recorder;
  }

  kindOf(path: string): "file" | "directory" | undefined {
    return this.#recorder.workspace.kindOf(path);
  }

  findUp(directory: string, name: string): string | undefined {
    for (const above of lineage(directory)) {
      const path = join(above, name);
      this.#recorder.spendOn([path]);
      if (this.kindOf(path)) return path;
      this.#recorder.doubtIfPending(path);
    }
    return undefined;
  }

  matching(pattern: string): string[] | undefined {
    const matches = this.#recorder.workspace.matching(pattern);
    this.#recorder.spend(matches?.length ?? MAX_MATCHES);
    return matches;
  }

  repository(directory: string): Repository | undefined {
    this.#recorder.spendOn(lineage(directory));
    return this.#recorder.workspace.repository(directory);
  }
}
