// The turns of a loop.
import type { Frame } from "./frame.ts";
import { either, type Flow, isSame, merge, type Scope, type Scopes, union, unionAll } from "./scope.ts";

type Turn = (scopes: Scopes, frame: Frame) => Scopes;

export function turnOnce(scopes: Scopes, frame: Frame, turn: Turn): Scopes {
  const loopExits: Scope[] = [];
  const firstDefinition = frame.recorder.definitions.length;
  const ended = turn(scopes, { ...frame, conditional: true, loopExits });
  frame.recorder.recheckDefinitions(firstDefinition);
  const exits = unionAll([], loopExits);
  // `break 2` leaves the outer loop as well.
  frame.loopExits?.push(...exits);
  return union(ended, exits);
}

/** Runs a loop's body until another turn can lead to no state that has not been covered. */
export function repeat(scopes: Scopes, frame: Frame, turn: Turn): Flow {
  const afterOne = union(scopes, turnOnce(scopes, frame, turn));
  if (afterOne.length === scopes.length && afterOne[0] === scopes[0]) return either(scopes);
  for (let state = merge(afterOne); ; ) {
    const widened = merge([state, ...turnOnce([state], frame, turn)]);
    if (isSame(widened, state)) return either([state]);
    state = widened;
  }
}
