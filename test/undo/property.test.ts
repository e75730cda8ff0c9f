import { expect, test } from "bun:test";
import * as fs from "node:fs";
import { dirname } from "node:path";
import * as fc from "fast-check";
import { keeping, treeOf } from "../support/undo.ts";

const path = fc.constantFrom("a", "b", "d", "d/a", "d/e", "d/e/f", "g/h");
const step = fc.record({
  verb: fc.constantFrom("write", "remove", "move", "link", "chmod", "reset", "commit"),
  from: path,
  to: path,
  bytes: fc.uint8Array({ maxLength: 6 }),
  isNamed: fc.boolean(),
});

/** The command that says what a step does, and the doing of it. */
function callFor({ verb, from, to, bytes }, { at, git }) {
  const calls = {
    write: [
      `mkdir -p ${dirname(to)} && echo > ${to}`,
      () => [fs.mkdirSync(dirname(at(to)), { recursive: true }), fs.writeFileSync(at(to), bytes)],
    ],
    remove: [`rm -rf ${to}`, () => fs.rmSync(at(to), { recursive: true })],
    move: [`mv -T ${from} ${to}`, () => fs.renameSync(at(from), at(to))],
    link: [`ln -sT ${at(from)} ${to}`, () => fs.symlinkSync(at(from), at(to))],
    chmod: [`chmod 755 ${to}`, () => fs.chmodSync(at(to), 0o755)],
    reset: ["git reset --hard && git clean -fd", () => [git("reset", "--hard"), git("clean", "-fd")]],
    commit: ["git add . && git commit -m Step", () => [git("add", "."), git("commit", "-m", "Step")]],
  };
  return calls[verb];
}

test("undoing any sequence of destructive calls passes through every earlier state", async () => {
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.array(step, { minLength: 4, maxLength: 10 }),
    async (inGit, steps) => {
      const tracked = inGit ? { a: "committed", "d/a": "committed too" } : undefined;
      await using site = keeping({ tracked, files: { a: "changed", b: "untracked", "d/e/f": "deep" } });
      const history = [];
      for (const step of steps.filter(({ verb }) => inGit || !/reset|commit/.test(verb))) {
        const [command, effect] = callFor(step, site);
        const before = treeOf(site.cwd);
        // A step that the disk refuses is a command that failed.
        const { id } = await site.run(step.isNamed ? command : "make", () =>
          Promise.try(effect).catch(() => {}),
        );
        history.unshift({ id, before });
      }
      for (const { id, before } of history) {
        expect((await site.undo({ id }))?.failed ?? []).toEqual([]);
        expect(treeOf(site.cwd)).toEqual(before);
      }
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 12),
    numRuns: Number(process.env.RUNS ?? 25),
  });
}, 600_000);
