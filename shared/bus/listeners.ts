/** Listeners are called from timers and events, where an exception would end omp, so each is contained. */
export class Listeners<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Returns the function that removes it. */
  add(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  notify(value: Value): void {
    for (const listener of this.#listeners) {
      try {
        listener(value);
      } catch {
        // One listener's fault must not reach the others, or the work that it was told about.
      }
    }
  }
}
