// Short forms for the entries that tables use most.
import type { Hazard } from "../effects.ts";
import type { Behaviour, Program } from "../program.ts";

/** It does nothing that the gate records, whatever its arguments. */
export const INERT: Program = { inert: true };

/** For a flag that is listed only so that it is not taken for an inherited option, or a longer one cut short. */
export function ignored(): void {}

export function reaching(phrase: string): Behaviour {
  return (run) => run.reaches(phrase);
}

export function notUnderstood(phrase: string): Behaviour {
  return (run) => run.unknown(phrase);
}

export function raising(hazard: Hazard): Behaviour {
  return (run) => run.hazard(hazard);
}

/** An entry that always goes beyond the project. */
export function reaches(phrase: string, rest: Program = {}): Program {
  return { operands: "mention", ...rest, does: reaching(phrase) };
}

/** An entry that goes beyond the project unless its subcommand is one of `queries`. */
export function reachesExcept(queries: string, phrase: string, rest: Program = {}): Program {
  return { ...rest, subcommands: { [queries]: {}, ...rest.subcommands }, otherwise: reaches(phrase) };
}

/** An entry that goes beyond the project when given any of these options. */
export function reachesWith(options: string, phrase: string, rest: Program = {}): Program {
  return { ...rest, flags: { ...rest.flags, [options]: reaching(phrase) } };
}
