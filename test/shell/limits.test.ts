import { expect, test } from "bun:test";
import { check, verdictOf } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

test("a command over 256 KB is denied with that reason, even with the floor off", async () => {
  const { ruling } = await check(`echo ${"é".repeat(140_000)}`, {
    config: { builtinDenyFloor: false, allow: [".*"] },
  });
  expect(ruling).toMatchObject({ verdict: "deny", reason: expect.stringContaining("256 KB") });
});

verdicts("input that would take more than linear time is stopped", {
  ask: [
    `echo ${"$(".repeat(5000)}ls${")".repeat(5000)}`,
    `${"( ".repeat(5000)}ls${" )".repeat(5000)}`,
    `${"nice ".repeat(5000)}ls`,
    `${"eval ".repeat(100)}ls`,
    `echo ${"{a,b}".repeat(40)}`,
    `x=aaaaaaaa; ${"x=$x$x; ".repeat(60)}`,
    `${"for i in 1 2 3 4 5 6 7 8 9; do ".repeat(12)}ls${"; done".repeat(12)}`,
    `${"cd a && ".repeat(20_000)}ls`,
    `for i in ${"a ".repeat(2000)}; do echo ${"b".repeat(50_000)}; done`,
    `set -- ${"a ".repeat(10_000)}; ${"shift;".repeat(5000)}`,
  ],
  judge: [`RUSTFLAGS=${"-Da".repeat(5000)}! ls`, `rm -r ${"[]".repeat(200)}x`],
  deny: [`${"ls; ".repeat(50_000)}rm -rf /`, `rm -rf /; echo ${"{a,b}".repeat(40)}`],
  unfamiliar: ["a".repeat(9000)],
  contained: [`${"ls && ".repeat(20_000)}ls`, `cat > notes.txt <<'E'\n${"text\n".repeat(40_000)}E`],
});

test.each(["xargs -n1 cat", "parallel cat"])(
  "the hundredth run of %s is checked like the first",
  async (runner) => {
    expect(await verdictOf(`printf '%s\\n' ${"a ".repeat(99)} ~/.aws/credentials | ${runner}`)).toBe("deny");
  },
);
