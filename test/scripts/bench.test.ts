import { expect, test } from "bun:test";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MAIN = join(import.meta.dir, "../../scripts/bench/main.ts");

test.skipIf(process.platform !== "linux")("the benchmark prints figures, and runs no command", async () => {
  const directory = mkdtempSync(join(tmpdir(), "verdict-bench-"));
  using _ = { [Symbol.dispose]: () => rmSync(directory, { recursive: true }) };
  const [file, marker] = [join(directory, "commands.jsonl"), join(directory, "ran")];
  writeFileSync(
    file,
    ["ls", `touch ${marker}`].map((command) => `${JSON.stringify({ command })}\n`).join(""),
  );

  const table = await Bun.$`${process.execPath} ${MAIN} --commands ${file} --only main-thread`.text();
  expect(table).toMatch(/p50 \| [\d.]+ ms against [\d.]+ ms: [\d.]+× \| at most 0.5× \| (yes|NO) \|/);
  expect(existsSync(marker)).toBe(false);

  writeFileSync(file, '{"command":"ls"}\nls\n');
  const refused = await Bun.$`${process.execPath} ${MAIN} --commands ${file}`.nothrow().quiet();
  expect(refused.stderr.toString()).toContain(`${file}:2 has no "command"`);
});
