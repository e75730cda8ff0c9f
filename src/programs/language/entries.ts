// Short forms for the entries that tables use most.
import type { Access } from "../../effects/effects.ts";
import { TOKEN } from "../../effects/markers.ts";
import type { ObjectionId } from "../../effects/objections.ts";
import type { Behaviour, Invocation, Program } from "./program.ts";

/** It does nothing that the gate records, whatever its arguments. */
export const INERT: Program = { inert: true };

/** It prints one plain word, such as a number or a commit id. */
export const PRINTS_TOKEN: Program = { inert: true, does: (run) => run.prints(`${TOKEN}\n`) };

/** `PROGRAM --help` or `PROGRAM --version`, and no more. A subcommand may pass over an option that it does not know. */
export function describesItself(run: Invocation): boolean {
  return run.args.length === 1 && /^\S+ --(help|version)$/.test(`${run.name} ${run.args[0]}`);
}

export function reaching(phrase: string): Behaviour {
  return (run) => describesItself(run) || run.reaches(phrase);
}

export function notUnderstood(phrase: string): Behaviour {
  return (run) => describesItself(run) || run.unknown(phrase);
}

export function raising(id: ObjectionId): Behaviour {
  return (run) => describesItself(run) || run.raise(id);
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

/** It only reports when its arguments, joined by spaces, match `query`. */
export function reportsOnly(query: RegExp, phrase: string): Program {
  return {
    syntax: "raw",
    does(run) {
      if (!query.test(run.args.join(" "))) run.reaches(phrase);
    },
  };
}

/** For an access that depends on the options, which a role would look through again for every operand. */
export function touchesOperands(run: Invocation, access: Access): void {
  for (const path of run.operands) run.touches(access, path);
}
