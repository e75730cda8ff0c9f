import { expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

/** A process that has ended may stay listed until it is reaped. */
const isRunning = (pid) => /^[^Z]/.test(Bun.spawnSync(["ps", "-o", "stat=", "-p", pid]).stdout.toString());

test.each([
  ["waits for its child", "wait"],
  ["leaves a child holding the output", "exit 0"],
])("a git wrapper that %s holds no verdict, and its child ends", async (_, ending) => {
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "deny",
    files: { "notes.txt": "" },
    scripts: {
      main: [
        [bash("rm notes.txt", "removal")],
        async () => {
          await until(() => !isRunning(sandbox.read("../child").trim()));
          return [bash("", "afterwards")];
        },
      ],
    },
  });
  const wrapper = join(sandbox.root, "bin/git");
  const stall = `trap '' TERM; sleep 120 & echo $! > "$HOME/child"; ${ending}`;
  sandbox.write(wrapper, `#!/bin/sh\ncase "$*" in *--literal-pathspecs*ls-files*) ${stall};; esac\nexit 1\n`);
  chmodSync(wrapper, 0o755);
  await sandbox.print("main");

  expect(sandbox.model.results.get("removal")).toStartWith("BLOCKED by omp-verdict (classifier)");
  expect(sandbox.model.results.has("afterwards")).toBe(true);
});
