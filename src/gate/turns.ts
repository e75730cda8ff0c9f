import PQueue from "p-queue";

const turns = new PQueue({ concurrency: 1 });

/** Lets one caller go on per turn of the event loop, in order, so that a swarm's burst of calls cannot stall omp. */
export function nextTurn(): Promise<unknown> {
  return turns.add(() => new Promise(setImmediate));
}
