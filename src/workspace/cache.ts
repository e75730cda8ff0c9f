/** Remembers a bounded number of answers, each for a limited time. */
export class Cache<Value> {
  readonly #entries = new Map<string, { value: Value; expires: number }>();
  readonly #lifetimeMs: number;
  readonly #capacity: number;

  constructor(lifetimeMs: number, capacity: number) {
    this.#lifetimeMs = lifetimeMs;
    this.#capacity = capacity;
  }

  get(key: string, compute: () => Value): Value {
    const now = performance.now();
    const entry = this.#entries.get(key);
    if (entry && entry.expires > now) return entry.value;
    if (this.#entries.size >= this.#capacity) this.#entries.clear();
    const value = compute();
    this.#entries.set(key, { value, expires: now + this.#lifetimeMs });
    return value;
  }

  clear(): void {
    this.#entries.clear();
  }
}
