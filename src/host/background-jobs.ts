// omp returns a result for a call as soon as it moves to the background, and sends no event when its job ends.
import type { ExtensionContext } from "@oh-my-pi/pi-coding-agent";

interface Job {
  readonly id: string;
  /** omp lists a job only to the agent that started it. */
  readonly owner: Pick<ExtensionContext, "getAsyncJobSnapshot">;
  ended(): void;
}

/** The job that a result's details name as still running. */
export function jobIn(details: unknown): string | undefined {
  const { state, jobId } = Object(Object(details).async);
  return state === "running" ? jobId : undefined;
}

export class BackgroundJobs {
  readonly #jobs = new Set<Job>();

  add(job: Job): void {
    this.#jobs.add(job);
  }

  /** To be called before each verdict. */
  noticeEnded(): void {
    for (const job of this.#jobs) {
      if (job.owner.getAsyncJobSnapshot()?.running.some(({ id }) => id === job.id)) continue;
      this.#jobs.delete(job);
      job.ended();
    }
  }
}
