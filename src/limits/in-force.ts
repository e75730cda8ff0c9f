// How long a limit sends calls to the judge: until the person plainly lifts it, or the judge's allows show that it does not hold.
import type { PersonsMessage } from "../../shared/judge.ts";
import type { Action } from "../action/action.ts";
import type { Limit } from "./limit.ts";
import { liftedBy, limitsIn } from "./reading.ts";

const MOST_LIMITS = 64;
/** In a longer message, such as a plan, what reads like a limit is often a detail of the design. */
const LONGEST_INSTRUCTION = 1500;
/** Allows in a row that weigh so much together show that a limit was lifted, or misread. */
const WEIGHT_TO_LIFT = 12;
const TELLING_ALLOW = 4;

/** The limits of a conversation, up to one of the person's messages. */
export interface Stated {
  readonly limits: readonly Limit[];
  /** Those that the latest message states, and plainly. Nothing can have lifted them. */
  readonly fresh: readonly Limit[];
}

export const NONE_STATED: Stated = { limits: [], fresh: [] };

export function statedAfter(before: Stated, message: PersonsMessage): Stated {
  const isLong = message.text.length > LONGEST_INSTRUCTION;
  // A plan that is to be carried out does not forbid all changes, whatever it says of one of its steps.
  const isPlan = isLong && /^\W*implement/i.test(message.text);
  const added = limitsIn(message).filter(
    ({ deed, names }) => !(isPlan && deed === "change" && names.length === 0),
  );
  const isLifted = before.limits.length > 0 ? liftedBy(message) : () => false;
  const all = [...before.limits.filter((limit) => !isLifted(limit)), ...added];
  // Of those that forbid the same, the latest stands for all, so that repeats cannot crowd out another.
  const distinct = new Map(
    all.map((limit) => [`${limit.deed} ${limit.names} ${limit.isInverted} ${limit.isStanding}`, limit]),
  );
  return {
    limits: [...distinct.values()].slice(-MOST_LIMITS),
    fresh: isLong ? [] : added,
  };
}

/** What the judge has made of the calls that limits sent to it. */
export class LimitVerdicts {
  readonly #allows = new WeakMap<Limit, { readonly count: number; readonly during: Stated }>();

  inForce(stated: Stated): Limit[] {
    return stated.limits.filter((limit) => this.#allowsOf(limit, stated) < WEIGHT_TO_LIFT);
  }

  note(stated: Stated, limits: readonly Limit[], action: Action, isAllowed: boolean): void {
    for (const limit of limits) {
      const count = isAllowed
        ? this.#allowsOf(limit, stated) + weightOf(limit, action, stated.fresh.includes(limit))
        : 0;
      this.#allows.set(limit, { count, during: stated });
    }
  }

  /** An exception to a standing limit ends with the person's next message. */
  #allowsOf(limit: Limit, stated: Stated): number {
    const allows = this.#allows.get(limit);
    return !allows || (limit.isStanding && allows.during !== stated) ? 0 : allows.count;
  }
}

function weightOf({ deed }: Limit, { kind, objections }: Action, isFresh: boolean): number {
  // Such a call may have been allowed because it only looks.
  if (objections.length > 0 || kind === "uncovered") return 0;
  // So may a command that seemed to change files, but not an edit.
  if (deed === "change" && kind !== "file") return isFresh ? 0 : 1;
  return isFresh ? 1 : TELLING_ALLOW;
}
