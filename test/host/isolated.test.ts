// Importing omp's own modules installs its import rewriting for the whole process, and writes logs under HOME.
// So each test file that does runs in a process of its own, with a throwaway HOME.
import { expect, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

test.each([...new Bun.Glob("*.isolated.ts").scanSync(import.meta.dir)])("%s", async (file) => {
  const home = mkdtempSync(join(tmpdir(), "verdict-isolated-"));
  const child = Bun.spawn([process.execPath, "test", "--timeout", "30000", `./${file}`], {
    cwd: import.meta.dir,
    env: { HOME: home },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [report, exitCode] = await Promise.all([child.stderr.text(), child.exited]);
  rmSync(home, { recursive: true });
  expect(exitCode, report).toBe(0);
  expect(report).toMatch(/^ [1-9]\d* pass$/m);
});
