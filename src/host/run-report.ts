// What a run leaves for whoever started it: an exit status, a report and a job summary.
import { appendFileSync, lstatSync, openSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "../../shared/errors.ts";
import type { Decision } from "../gate/ports.ts";
import { clip } from "../ui/action-text.ts";
import { count } from "../ui/format.ts";
import { History } from "../ui/history.ts";
import {
  type BlockedCall,
  blockedCall,
  type Censor,
  FIELD_WIDTH,
  jobSummary,
  type Report,
} from "../ui/report-text.ts";
import { replaceFile } from "../workspace/file-version.ts";
import { realPath } from "../workspace/real-path.ts";
import type { LaunchOptions } from "./launch.ts";

/** omp's own status for a bad command line. */
const BAD_USAGE = 2;
/** src/latch.ts gives it too. */
const GATE_FAILURE = 3;

interface RunReportOptions {
  readonly launch: Pick<LaunchOptions, "strict" | "report" | "jobSummary">;
  readonly isHeadless: boolean;
  censor(cwd: string): Promise<Censor>;
  warn(message: string): void;
}

export class RunReport {
  readonly #options: RunReportOptions;
  readonly #history = new History();
  /** Every blocked call, if there is anywhere to write them. */
  readonly #blocked: Promise<BlockedCall>[] = [];
  /** Both are settled at the start, so that a link which is made later cannot lead them elsewhere. */
  #file: string | undefined;
  #summary: number | undefined;
  #problem: string | undefined;
  #isFinished = false;

  constructor(options: RunReportOptions) {
    this.#options = options;
    const { launch, isHeadless } = options;
    if (launch.report !== undefined) this.#claim(launch.report);
    if (!isHeadless) return;
    this.#attempt("job summary", () => {
      if (launch.jobSummary) this.#summary = openSync(launch.jobSummary, "a");
    });
    // omp calls `process.exit` once its output has drained. Only a listener can still change the status.
    process.once("exit", (status) => {
      const failure = this.#failure();
      if (status !== 0 || !failure) return;
      process.exitCode = GATE_FAILURE;
      options.warn(`exit status ${GATE_FAILURE}, because ${failure}.`);
    });
  }

  add(decision: Decision): void {
    this.#history.add(decision);
    if (decision.final.verdict === "allow" || !this.#isWritten) return;
    const censoring = this.#options.censor(decision.request.call.cwd);
    const entry = censoring.then((censor) => blockedCall(decision, censor));
    this.#blocked.push(entry.catch(() => unreadable(decision)));
  }

  /** The first one stands, even if it is mended before the run ends. */
  noteProblem(problem: string | undefined): void {
    this.#problem ??= problem;
  }

  async finish(cwd: string): Promise<void> {
    if (!this.#isWritten) return;
    const problem = this.#problem && clip((await this.#options.censor(cwd))(this.#problem), FIELD_WIDTH);
    const report: Report = {
      finished: true,
      problem: problem ?? null,
      counts: Object.fromEntries(this.#history.byStage),
      blocked: await Promise.all(this.#blocked),
    };
    this.#attempt("report", () => this.#write(report));
    this.#attempt("job summary", () => {
      if (this.#summary !== undefined) appendFileSync(this.#summary, jobSummary(report));
    });
  }

  get #isWritten(): boolean {
    return this.#file !== undefined || this.#summary !== undefined;
  }

  #failure(): string | undefined {
    const { blocked } = this.#history;
    if (this.#problem) return "the gate could not do its work, as said above";
    if (this.#file !== undefined && !this.#isFinished) return "the report could not be finished";
    return this.#options.launch.strict && blocked > 0
      ? `--auto-mode-strict is set and the gate blocked ${count(blocked, "call")}`
      : undefined;
  }

  /** Shows that the file can be written before any work is done, and replaces an earlier run's. */
  #claim(path: string): void {
    const failure = this.#attempt(`report ${path}`, () => {
      if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false)
        throw new Error("it is a directory, a link or a device. Give --auto-mode-report a plain file");
      this.#file = join(realPath(dirname(path)), basename(path));
      this.#write({ finished: false, problem: null, counts: {}, blocked: [] });
    });
    if (failure && this.#options.isHeadless) process.exit(BAD_USAGE);
  }

  #write(report: Report): void {
    if (this.#file === undefined) return;
    const directory = dirname(this.#file);
    if (realPath(directory) !== directory) throw new Error(`${directory} has been replaced by a link`);
    replaceFile(this.#file, `${JSON.stringify(report, null, 2)}\n`, 0o644);
    this.#isFinished = report.finished;
  }

  /** Warns of a failure, and returns it. */
  #attempt(what: string, write: () => void): string | undefined {
    try {
      write();
      return undefined;
    } catch (error) {
      const failure = `The ${what} cannot be written: ${messageOf(error)}.`;
      this.#options.warn(failure);
      return failure;
    }
  }
}

function unreadable({ final }: Decision): BlockedCall {
  return { agent: "", tool: "", action: "", stage: final.stage, reason: "the call could not be redacted" };
}
