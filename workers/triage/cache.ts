/** What an entry costs besides its key, counted in characters. */
const ENTRY_OVERHEAD = 100;

/** Keeps the most recently used entries. Its capacity is in characters, so long keys cannot swell it. */
export class Cache<Value> {
  readonly #entries = new Map<string, Value>();
  #room: number;

  constructor(capacity: number) {
    this.#room = capacity;
  }

  get(key: string): Value | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.delete(key);
    this.#entries.set(key, value);
    this.#room -= key.length + ENTRY_OVERHEAD;
    for (const oldest of this.#entries.keys()) {
      if (this.#room >= 0) break;
      this.delete(oldest);
    }
  }

  delete(key: string): void {
    if (this.#entries.delete(key)) this.#room += key.length + ENTRY_OVERHEAD;
  }
}
