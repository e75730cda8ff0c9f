const MAX_KEYS = 64;

interface Look<Value> {
  /** Unset while it waits for the look before it. */
  begunAt?: number;
  endedAt?: number;
  readonly value: Promise<Value>;
}

/** Lets callers share a slow look at the disk, as long as it began after the moment that each of them cares about. */
export class Recent<Value> {
  readonly #latest = new Map<string, Look<Value>>();

  get(key: string, since: number, look: () => Promise<Value>): Promise<Value> {
    const latest = this.#latest.get(key);
    const begunAt = latest?.begunAt ?? since;
    // A whole look may fit in the millisecond that `since` names, and lie before the change that matters.
    const isFresh = since <= begunAt && since !== latest?.endedAt;
    // A look that seems to lie ahead is from before the clock was set back.
    if (latest && isFresh && begunAt <= Date.now()) return latest.value;
    const next: Look<Value> = {
      value: Promise.allSettled([latest?.value]).then(() => {
        next.begunAt = Date.now();
        return look().finally(() => {
          next.endedAt = Date.now();
        });
      }),
    };
    if (this.#latest.size >= MAX_KEYS) this.#latest.clear();
    this.#latest.set(key, next);
    return next.value;
  }
}
