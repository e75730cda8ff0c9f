import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { EVERYDAY, findProgram } from "../../src/programs/index.ts";
import { splitNames } from "../../src/programs/language/arguments.ts";
import { isLauncher } from "../../src/programs/launchers.ts";
import { SPECIALISED } from "../../src/programs/specialised.ts";
import { analyseShell } from "../../src/shell/analyse.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

const namesIn = (table) => Object.keys(table).flatMap(splitNames);
const repeated = (names) => names.filter((name, index) => names.indexOf(name) !== index);
const NAMES = [...EVERYDAY, ...SPECIALISED].flatMap(namesIn);

test("no program is listed twice", () => {
  expect(repeated(NAMES)).toEqual([]);
});

test("no verb of git is listed twice", () => {
  expect(repeated(namesIn(findProgram("git").otherwise.subcommands))).toEqual([]);
});

test.each([
  ["python3.12", "python"],
  ["gsed", "sed"],
  ["gfind", "find"],
  ["RM", "rm"],
  ["git.exe", "git"],
  ["Remove-Item", "remove-item"],
])("%s is %s", (spelling, name) => {
  expect(findProgram(name)).toBeDefined();
  expect(findProgram(spelling)).toBe(findProgram(name));
});

test.each(["constructor", "__proto__", "", "gsleep-well"])("%p is no program", (name) => {
  expect(findProgram(name)).toBeUndefined();
});

test("launchers are the programs that run anything", () => {
  const launchers = ["bash", "/bin/sh", "python3", "env", "xargs", "sudo", "eval", "npx", "PowerShell"];
  expect([...launchers, "git", "ls", "unheard-of"].filter(isLauncher)).toEqual(launchers);
});

test("no entry throws, whatever its arguments", async () => {
  const context = { cwd: "/nowhere/project", workspace: new Workspace() };
  const word = fc.constantFrom(
    ...String.raw`'' - -- -c -e -f -i -m -n -r -x -0 -I -exec '(' ')' ';' {} . / a:b "$x" '[' 's/a' '\' %s push api`.split(
      " ",
    ),
  );
  await fc.assert(
    fc.property(fc.constantFrom(...NAMES), fc.array(word, { maxLength: 6 }), (name, words) => {
      expect(
        analyseShell(`${name} ${words.join(" ")}`, context).objections.map(({ id }) => id),
      ).not.toContain("too-complex");
    }),
    { seed: 1, numRuns: 4000 },
  );
});
