// The shell's state at one point of a script. Where control flow leaves several possible, all are kept.
import type { Function as FunctionNode } from "unbash";
import { JOB, obscure, TOKEN, UNKNOWN } from "../effects/markers.ts";

/** Beyond this many possible states, they are merged into one that knows less. */
export const MAX_STATES = 8;
/** Scopes are copied on write, so a bound on their size keeps the cost linear. */
const MAX_NAMES = 128;
const NUMBER = new RegExp(`^-?[\\d${JOB}]*$`);

export interface Variable {
  /** One element for a plain variable, none for an unset one. The positional parameters are the array `@`. */
  readonly elements: readonly string[];
  readonly exported?: boolean;
  /** Read-only or otherwise special, so an assignment may not do what it says. */
  readonly special?: boolean;
  /** For the value that `local` hides: there was none in this call. */
  readonly inherited?: boolean;
}

/**
 * A function, or the words of an alias. Null for a name whose meaning cannot be read, or is not the same in all the
 * states that were merged.
 */
export type Definition = FunctionNode | string[] | null;

export interface Scope {
  readonly cwd: string;
  readonly variables: ReadonlyMap<string, Variable>;
  /** Variables were set that are not tracked, so no name can be taken for inherited. */
  readonly overflowed?: boolean;
  readonly functions: ReadonlyMap<string, Definition>;
}

/** Aliases are kept among the functions, and options among the variables, under names that no command can spell. */
export const aliasKey = (name: string): string => `alias ${name}`;
export const optionKey = (name: string): string => `option ${name}`;

export type Scopes = readonly Scope[];

/** The states in which a command can succeed, and those in which it can fail. */
export interface Flow {
  readonly ok: readonly Scope[];
  readonly failed: readonly Scope[];
}

export const STOPS: Flow = { ok: [], failed: [] };

export function either(scopes: readonly Scope[]): Flow {
  return { ok: scopes, failed: scopes };
}

export function failure(scope: Scope): Flow {
  return { ok: [], failed: [scope] };
}

export function outcomes(flow: Flow): readonly Scope[] {
  return union(flow.ok, flow.failed);
}

export function joinFlows(first: Flow, second: Flow): Flow {
  return { ok: union(first.ok, second.ok), failed: union(first.failed, second.failed) };
}

export function union(first: readonly Scope[], second: readonly Scope[]): readonly Scope[] {
  if (first === second || second.length === 0) return first;
  if (first.length === 0) return second;
  const all = [...first, ...second.filter((scope) => !first.some((other) => isSame(scope, other)))];
  return all.length > MAX_STATES ? [merge(all)] : all;
}

export function unionAll(first: readonly Scope[], others: readonly Scope[]): readonly Scope[] {
  return others.reduce((all, scope) => union(all, [scope]), first);
}

export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

export function setVariable(scope: Scope, name: string, change: Partial<Variable>): Scope {
  const before = scope.variables.get(name);
  if (!before && scope.variables.size >= MAX_NAMES && /^\w+$/.test(name))
    return { ...scope, overflowed: true };
  const variable = { elements: [UNKNOWN], ...before, ...change };
  if (before?.special && change.elements) variable.elements = [UNKNOWN];
  return { ...scope, variables: new Map(scope.variables).set(name, variable) };
}

/** As in the shell, this sets the first element of an array and keeps the others. */
export function assign(scope: Scope, name: string, value: string): Scope {
  const others = scope.variables.get(name)?.elements.slice(1) ?? [];
  return setVariable(scope, name, { elements: [value, ...others] });
}

export function mayBeOn(option: string, { variables }: Scope): boolean {
  return Boolean(variables.get(optionKey(option))?.elements.length);
}

export function isSurelyOn(option: string, { variables }: Scope): boolean {
  return variables.get(optionKey(option))?.elements[0] === "on";
}

export function setOption(scope: Scope, name: string, isOn: boolean): Scope {
  return setVariable(scope, optionKey(name), { elements: isOn ? ["on"] : [] });
}

/** The scope with the values of some variables no longer known. */
export function forget(scope: Scope, forgets: (variable: Variable) => boolean): Scope {
  if (scope.variables.size === 0) return scope;
  const variables = new Map(scope.variables);
  for (const [name, variable] of variables) {
    if (forgets(variable))
      variables.set(name, { ...variable, elements: [obscure(variable.elements.join())] });
  }
  return { ...scope, variables };
}

/** One state that covers all the given ones. */
export function merge(scopes: readonly Scope[]): Scope {
  return scopes.reduce((first, second) => {
    return {
      cwd: first.cwd === second.cwd ? first.cwd : UNKNOWN,
      variables: mergeMaps(first.variables, second.variables, mergeVariable),
      overflowed: first.overflowed || second.overflowed,
      functions: mergeMaps(first.functions, second.functions, (one, other) =>
        one && one === other ? one : null,
      ),
    };
  });
}

function mergeMaps<Value>(
  first: ReadonlyMap<string, Value>,
  second: ReadonlyMap<string, Value>,
  mergeValues: (one: Value | undefined, other: Value | undefined) => Value,
): ReadonlyMap<string, Value> {
  if (first === second) return first;
  const merged = new Map<string, Value>();
  for (const name of new Set([...first.keys(), ...second.keys()]))
    merged.set(name, mergeValues(first.get(name), second.get(name)));
  return merged;
}

function mergeVariable(first: Variable | undefined, second: Variable | undefined): Variable {
  if (first && isSameVariable(first, second)) return first;
  const values = [first, second].map((variable) => variable?.elements.join(" ") ?? UNKNOWN);
  return {
    elements: [values.every((value) => value !== "" && isNumber(value)) ? TOKEN : obscure(values.join())],
    exported: first?.exported || second?.exported,
    special: first?.special || second?.special,
  };
}

export function isSame(first: Scope, second: Scope): boolean {
  return (
    first === second ||
    (first.cwd === second.cwd &&
      !first.overflowed === !second.overflowed &&
      isSameMap(first.variables, second.variables, isSameVariable) &&
      isSameMap(first.functions, second.functions, Object.is))
  );
}

function isSameMap<Value>(
  first: ReadonlyMap<string, Value>,
  second: ReadonlyMap<string, Value>,
  isEqual: (one: Value, other: Value | undefined) => boolean,
): boolean {
  if (first === second) return true;
  return (
    first.size === second.size && first.entries().every(([key, value]) => isEqual(value, second.get(key)))
  );
}

function isSameVariable(first: Variable, second: Variable | undefined): boolean {
  return (
    first === second ||
    (second !== undefined &&
      !first.exported === !second.exported &&
      !first.special === !second.special &&
      !first.inherited === !second.inherited &&
      Bun.deepEquals(first.elements, second.elements))
  );
}
