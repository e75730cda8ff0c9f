// What one agent has started. omp's services are shared by every omp in the directory, so a name alone says nothing.
import type { ExtensionContext, ToolResultEvent } from "@oh-my-pi/pi-coding-agent";

export class OwnProcesses {
  readonly #services = new Set<string>();

  /** `hub` starts a service in older omp, and `bash` with a name in newer. */
  notice({ toolName, input, isError }: ToolResultEvent): void {
    const { op, name } = Object(input);
    const starts = toolName === "bash" || (toolName === "hub" && op === "start");
    if (starts && !isError && typeof name === "string") this.#services.add(name);
  }

  /** The names of its services, and the ids of its running jobs. */
  names(context: ExtensionContext): string[] {
    return [...this.#services, ...(context.getAsyncJobSnapshot()?.running.map(({ id }) => id) ?? [])];
  }
}
