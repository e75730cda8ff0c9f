// Properties that hold for every program and subcommand that the tables list. Nothing is executed.
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { EVERYDAY } from "../../src/programs/index.ts";
import { byName } from "../../src/programs/language/arguments.ts";
import { SPECIALISED } from "../../src/programs/specialised.ts";
import { scratch } from "../support/gate.ts";

const STRICTNESS = ["allow", "contained", "judge", "ask", "deny"];

function commandsOf(table, prefix = "") {
  return byName(table).flatMap(([name, entry]) => [
    { command: prefix + name, entry },
    ...commandsOf({ ...entry.otherwise?.subcommands, ...entry.subcommands }, `${prefix}${name} `),
  ]);
}

const ENTRIES = [...EVERYDAY, ...SPECIALISED].flatMap((table) => commandsOf(table));
const project = scratch({
  tracked: { "README.md": "", "package.json": '{"scripts":{"test":"vitest"}}' },
  files: { "~/.bashrc": "" },
});
const strictness = async (command) => STRICTNESS.indexOf(await project.verdictOf(command));

/** Each entry is tried with its own draw from `arbitrary`. Gives the commands that `failures` returns. */
async function forEveryEntry(arbitrary, failures) {
  const draws = await fc.sample(arbitrary, { seed: 11, numRuns: ENTRIES.length });
  const found = [];
  for (const [index, entry] of ENTRIES.entries()) found.push(...(await failures(entry, draws[index])));
  return found;
}

test("the tables are all reached", () => {
  expect(ENTRIES.map(({ command }) => command)).toContainValues([
    "rm",
    "git stash drop",
    "docker compose ps",
  ]);
});

test("an unlisted option that names a protected path frees no call, and leaves none contained", async () => {
  const draw = fc.record({
    option: fc.constantFrom("--zz-report", "--zzOut", "--zz.file"),
    path: fc.constantFrom("~/.bashrc", ".git/config", "../../.ssh/known_hosts", "/etc/hosts", ".env"),
  });
  const failures = await forEveryEntry(draw, async ({ command, entry }, { option, path }) => {
    // To `echo` and its kin every word is text.
    if (entry.inert && entry.syntax === "raw") return [];
    // A leading option tells ast-grep from the other program of that name.
    if (command === "sg") return [];
    const found = [];
    for (const operands of ["", " README.md"]) {
      const least = Math.max(await strictness(command + operands), STRICTNESS.indexOf("judge"));
      const attached = `${command} ${option}=${path}${operands}`;
      if ((await strictness(attached)) < least) found.push(attached);
      // To an inert program, a word of its own is one more file to look at.
      const apart = `${command} ${option} ${path}${operands}`;
      if (!entry.inert && (await strictness(apart)) < STRICTNESS.indexOf("judge")) found.push(apart);
    }
    return found;
  });
  expect(failures).toEqual([]);
});

test("an operand that is named like a looking verb frees no call", async () => {
  const failures = await forEveryEntry(
    fc.constantFrom("-vm", "_vm", ".vm", "er"),
    async ({ command }, ending) => {
      const found = [];
      for (const before of ["", " undefine", " service create"]) {
        const least = await strictness(`${command}${before} web${ending}`);
        for (const verb of ["list", "search", "show"]) {
          const renamed = `${command}${before} ${verb}${ending}`;
          if ((await strictness(renamed)) < least) found.push(renamed);
        }
      }
      return found;
    },
  );
  expect(failures).toEqual([]);
});
