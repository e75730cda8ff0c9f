import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import manifest from "../../package.json";
import { builtinFiles, tiersFor, writeBundle } from "../support/triage-bundles.ts";

setDefaultTimeout(120_000);
const scratch = mkdtempSync(join(tmpdir(), "verdict-binary-"));
const binary = join(scratch, "omp");
const fixture = (name) => join(import.meta.dir, "fixtures", name);
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// The switches are those of scripts/compile-binary.ts in @oh-my-pi/pi-coding-agent.
beforeAll(() =>
  Bun.build({
    entrypoints: [fixture("stand-in.ts")],
    bytecode: true,
    compile: {
      outfile: binary,
      execArgv: ["--user-agent=omp"],
      autoloadBunfig: false,
      autoloadDotenv: false,
      autoloadTsconfig: false,
      autoloadPackageJson: false,
    },
  }),
);

function run(name, ...argv) {
  return Bun.spawn([binary, fixture(name), ...argv], { cwd: scratch, env: { HOME: scratch } }).stdout.json();
}

test("without the loader, a worker in a single binary finds no package", async () => {
  expect(await run("without-loader.ts")).toContain("Cannot find package 'comlink'");
});

test("with it, every dependency loads, and every worker and the inference process answer", async () => {
  const builtinBundle = writeBundle(join(scratch, "bundle"), builtinFiles());
  const report = await run(
    "plugin.ts",
    scratch,
    JSON.stringify({ builtinBundle, tiers: tiersFor("builtin") }),
  );
  expect(report).toMatchObject({ accepted: { text: "{}" }, band: "risky", judge: "up", warnings: [] });
  expect(report.kind).toBe("shell");
  expect(report.required).toEqual(["function", "function"]);
  for (const name of Object.keys(manifest.dependencies)) {
    // A package that is one function also exports what every function has, such as `length`.
    const exported = Object.keys(await import(name)).filter((key) => !(key in Function));
    expect(report.packages[name]).toEqual(expect.arrayContaining(exported));
  }
});
