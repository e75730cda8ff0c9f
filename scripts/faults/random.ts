/** Seeded choices. Each label has a stream of its own, so one part's timing does not shift another's choices. */
export class Random {
  readonly #stream: string;
  #drawn = 0;

  constructor(seed: number, label: string) {
    this.#stream = `${seed} ${label}`;
  }

  /** A whole number from 0 up to, but not including, the limit. */
  below(limit: number): number {
    return Number(Bun.hash.wyhash(`${this.#stream} ${this.#drawn++}`) % BigInt(limit));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}

/** Each key, as many times as its number says. */
export function repeated<Key extends string>(times: Partial<Record<Key, number>>): Key[] {
  return Object.entries(times).flatMap(([key, count]) => Array<Key>(Number(count)).fill(key as Key));
}
