import { expect, setSystemTime, test } from "bun:test";
import { Recent } from "../../shared/recent.ts";

test("a look is shared with an earlier moment, but not with one in the millisecond that it ended in", async () => {
  using _ = { [Symbol.dispose]: () => setSystemTime() };
  setSystemTime(new Date(1000));
  const recent = new Recent();
  let looks = 0;
  const get = (since) => recent.get("key", since, async () => ++looks);
  expect([await get(1000), await get(999), await get(1000)]).toEqual([1, 1, 2]);
});
