import { expect, test } from "bun:test";
import { join } from "node:path";

test.each(["/no/such/cli.js", import.meta.path])("TEST_OMP=%s is refused with its cause", (path) => {
  const module = join(import.meta.dir, "../../scripts/harness/omp.ts");
  const { exitCode, stderr } = Bun.spawnSync([process.execPath, module], { env: { TEST_OMP: path } });
  expect(exitCode).toBe(1);
  expect(stderr.toString()).toMatch(
    /error: There is no omp at \/.* \(.+\)\. TEST_OMP must name the dist\/cli\.js/,
  );
});
