import { messageOf } from "../errors.ts";
import type { Abstention } from "../triage.ts";

/** Thrown wherever a command cannot be scored for a cause that is known. */
export class Abstain extends Error {
  override readonly cause: Abstention["cause"];

  constructor(cause: Abstention["cause"], detail: string) {
    super(detail);
    this.cause = cause;
  }
}

/** Whatever was thrown, as plain data: an error loses its fields on the way to another thread. */
export function abstentionOf(error: unknown): Abstention {
  return { cause: error instanceof Abstain ? error.cause : "failure", detail: messageOf(error) };
}

export function missedDeadline(): Abstain {
  return new Abstain("deadline", "scoring took too long");
}
