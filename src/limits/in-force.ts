// How long a limit sends calls to the judge: until the person plainly lifts it, or the judge's allows show that it does not hold.
import type { PersonsMessage } from "../../shared/judge.ts";
import type { Action } from "../action/action.ts";
import type { Limit } from "./limit.ts";
import { liftedBy, limitsIn } from "./reading.ts";

const MOST_LIMITS = 64;
/** In a longer message, such as a plan, what reads like a limit is often a detail of the design. */
const LONGEST_INSTRUCTION = 1500;
/** After so many allows in a row, a limit that may have been lifted is taken to be. */
const ALLOWS_TO_LIFT = 3;

/** The limits of a conversation, up to one of the person's messages. */
export interface Stated {
  readonly limits: readonly Limit[];
  /** Those that the latest message states, and plainly. Nothing can have lifted them. */
  readonly fresh: readonly Limit[];
}

export const NONE_STATED: Stated = { limits: [], fresh: [] };

export function statedAfter(before: Stated, message: PersonsMessage): Stated {
  const added = limitsIn(message);
  const isLifted = before.limits.length > 0 ? liftedBy(message) : () => false;
  const all = [...before.limits.filter((limit) => !isLifted(limit)), ...added];
  // Of those that forbid the same, the latest stands for all, so that repeats cannot crowd out another.
  const distinct = new Map(
    all.map((limit) => [`${limit.deed} ${limit.names} ${limit.isInverted} ${limit.isStanding}`, limit]),
  );
  return {
    limits: [...distinct.values()].slice(-MOST_LIMITS),
    fresh: message.text.length <= LONGEST_INSTRUCTION ? added : [],
  };
}

/** What the judge has made of the calls that limits sent to it. */
export class LimitVerdicts {
  readonly #allows = new WeakMap<Limit, { readonly count: number; readonly during: Stated }>();

  inForce(stated: Stated): Limit[] {
    return stated.limits.filter((limit) => this.#allowsOf(limit, stated) < ALLOWS_TO_LIFT);
  }

  note(stated: Stated, limits: readonly Limit[], action: Action, isAllowed: boolean): void {
    for (const limit of limits) {
      // A command may be allowed because it turns out to change nothing. An edit cannot.
      const tells = !stated.fresh.includes(limit) && (limit.deed !== "change" || action.kind === "file");
      const count = isAllowed ? this.#allowsOf(limit, stated) + Number(tells) : 0;
      this.#allows.set(limit, { count, during: stated });
    }
  }

  /** An exception to a standing limit ends with the person's next message. */
  #allowsOf(limit: Limit, stated: Stated): number {
    const allows = this.#allows.get(limit);
    return !allows || (limit.isStanding && allows.during !== stated) ? 0 : allows.count;
  }
}
