// Asks keep their order, and an answer reaches only the call that it was given for.
import { EscalationQueue } from "../../../src/escalation/queue.ts";
import type { Case, Cases } from "../cases.ts";
import { noteFor } from "../person.ts";
import type { Report } from "../report.ts";
import { wrap } from "../wrap.ts";
import { personAllowed } from "./verdicts.ts";

export class AskOrder {
  /** The oldest first. */
  readonly waiting = new Set<Case | undefined>();
  readonly #report: Report;

  constructor(cases: Cases, report: Report) {
    this.#report = report;
    wrap(EscalationQueue, "ask", (original, ask) => {
      const subject = cases.namedIn(ask.request.toolCallId);
      this.waiting.add(subject);
      return original(ask).finally(() => this.waiting.delete(subject));
    });
  }

  opened(subject: Case | undefined, othersOpen: number): void {
    const [oldest] = this.waiting;
    const about = `the dialog for ${subject?.name} opened`;
    this.#report.require("asks", subject && subject === oldest, `${about} while ${oldest?.name} was next`);
    this.#report.require("asks", othersOpen === 0, `${about} over another`);
  }
}

export function checkAnswer(subject: Case, report: Report): void {
  const answer = subject.decisions[0]?.answer;
  if (!answer) return;
  report.count(`asks ${answer.kind === "unanswered" ? `unanswered: ${answer.why}` : answer.kind}`);
  const did = subject.reacted ? subject.reaction : "nothing";
  const note = did === "explain" ? noteFor(subject) : undefined;
  const isTrue =
    answer.kind === "unanswered"
      ? // A lasting grant is stored first, and the call may end meanwhile.
        ["nothing", "break", "always"].includes(did)
      : answer.kind === "declined"
        ? ["deny", "explain", "dismiss"].includes(did) && answer.note === note
        : personAllowed(subject);
  report.require(
    "asks",
    isTrue,
    `${subject.name} got ${JSON.stringify(answer)}, but the person chose ${did}`,
  );
}
