import { expect, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import { storeDirectory } from "../../shared/store-file.ts";
import { keeping, treeOf } from "../support/undo.ts";

const MAIN = join(import.meta.dir, "../../src/cli/main.ts");

function cli({ cwd, home }, ...args) {
  const env = { PATH: process.env.PATH, HOME: home };
  const { exitCode, stdout, stderr } = Bun.spawnSync([process.execPath, MAIN, "undo", ...args], { cwd, env });
  return { exitCode, text: `${stdout}${stderr}` };
}

test("lists calls within 80 columns, and puts back a file, a directory or a call", async () => {
  const odd = `d/\x1b[2J${"長".repeat(60)}`;
  await using site = keeping({ files: { a: "first", [odd]: "odd" }, links: { link: "a" } });
  await site.run(["write", { path: "a", content: "" }], () => site.write({ a: "second" }));
  const { id } = await site.run(`rm -r d # \x1b[2J ${"long ".repeat(30)}`, () =>
    fs.rmSync(site.at("d"), { recursive: true }),
  );
  await site.store.stop();

  const { text } = cli(site);
  expect(text).toMatch(new RegExp(`${id}  just now bash rm -r d.*…\n.*\n\\w{10}  just now write a\n +a\n`));
  const restored = cli(site, "d/");
  for (const line of (text + restored.text).split("\n")) {
    expect(Bun.stringWidth(line)).toBeLessThanOrEqual(80);
    expect(line).not.toContain("\x1b");
  }
  expect(cli(site, "link")).toEqual({ exitCode: 0, text: expect.stringContaining("restored a\n") });
  expect(treeOf(site.cwd)).toEqual({ a: "644 first", [odd]: "644 odd", link: "-> a" });
  expect(cli(site, id)).toEqual({ exitCode: 0, text: expect.stringContaining("All is as it was") });
  expect(cli(site, "other")).toEqual({
    exitCode: 1,
    text: expect.stringContaining('No call has the id "other"'),
  });
});

test("makes no store where there is none, and names a store that it cannot use", async () => {
  await using site = keeping();
  expect(cli(site)).toEqual({ exitCode: 0, text: expect.stringContaining("No recent call") });
  expect(cli(site, "a", "b")).toEqual({ exitCode: 2, text: expect.stringContaining("one path or one id") });
  expect(fs.existsSync(storeDirectory(site.agentDir))).toBe(false);
  site.write({ "~/.omp/agent/omp-verdict/store.db/": "" });
  expect(cli(site)).toEqual({ exitCode: 2, text: expect.stringContaining("unable to open database") });
});
