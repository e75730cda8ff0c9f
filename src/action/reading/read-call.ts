// Reading a call cannot be interrupted. One that turns out to be long is begun again on a thread of its own, so its
// length changes where it is read, and never what is found.
import { withinEffort } from "../../workspace/effort.ts";
import { inOneLook } from "../../workspace/one-look.ts";
import { inTurns, isTurnOver, makeWay, nextTurn, type Steps } from "../../workspace/turns.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Reading, readingOf, type Subject } from "./steps.ts";

/** Every reader at least skims its input, and no recorder counts that. In characters, with each value as one. */
const MOST_INPUT = 500_000;

export async function readCall(subject: Subject, workspace: Workspace): Promise<Reading> {
  if (hasLongInput(subject)) return readLongCall(subject, workspace);
  const steps = readingOf(subject, workspace);
  for (;;) {
    await makeWay();
    const step = inOneLook(() => oneTurnOf(steps));
    if (!step) return readLongCall(subject, workspace);
    if (step.done) return step.value;
  }
}

function hasLongInput({ call }: Subject): boolean {
  // What a write puts in its file is not read here.
  const values = call.tool === "write" ? [] : [call.input];
  let length = 0;
  for (const value of values) {
    if (typeof value === "string") length += value.length;
    else for (const inner of Object.values(value ?? {})) values.push(inner);
    if (length + values.length > MOST_INPUT) return true;
  }
  return false;
}

/** Undefined when a step takes too much. */
function oneTurnOf(steps: Steps<Reading>): IteratorResult<undefined, Reading> | undefined {
  for (;;) {
    const step = withinEffort(() => steps.next());
    if (!step || step.done || isTurnOver()) return step;
  }
}

async function readLongCall(subject: Subject, workspace: Workspace): Promise<Reading> {
  await nextTurn();
  try {
    const { readInThread } = await import("./thread-client.ts");
    return await readInThread(subject, workspace);
  } catch {
    // A pause is better than a verdict on less than the whole call.
    return inTurns(readingOf(subject, workspace));
  }
}
