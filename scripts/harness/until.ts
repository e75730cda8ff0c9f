/** Polls until `probe` gives something truthy. On giving up it throws what `describe` says. */
export async function until<T>(
  probe: () => T | Promise<T>,
  describe: () => string = () => probe.toString(),
  limitMs = 45_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Gave up after ${limitMs} ms waiting for ${describe()}`);
    await Bun.sleep(40);
  }
}
