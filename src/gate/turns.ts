let lastTurn: Promise<unknown> = Promise.resolve();

/** Lets one caller go on per turn of the event loop, in order, so that a swarm's burst of calls cannot stall omp. */
export function nextTurn(): Promise<unknown> {
  lastTurn = lastTurn.then(() => new Promise(setImmediate));
  return lastTurn;
}
