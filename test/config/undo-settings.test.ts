import { expect, test } from "bun:test";
import { readConfig } from "../../src/config/read-config.ts";
import { configDifferences } from "../../src/guard/differences.ts";

const read = (undo) => readConfig({ path: "c.json", bytes: Buffer.from(JSON.stringify({ undo })) });

test.each([
  [undefined, { days: 14, megabytes: 2048 }, 0],
  [true, { days: 14, megabytes: 2048 }, 0],
  [false, null, 0],
  [{ days: 3 }, { days: 3, megabytes: 2048 }, 0],
  [{ days: 0, megabytes: 10 }, { days: 14, megabytes: 10 }, 1],
  ["off", { days: 14, megabytes: 2048 }, 1],
])("undo: %j reads as %j, with %d warnings", (written, limits, count) => {
  const { value, warnings } = read(written);
  expect([value.undo, warnings.length]).toEqual([limits, count]);
});

test.each([
  [true, false, [true]],
  [true, { days: 13, megabytes: 4096 }, [true]],
  [true, { megabytes: 1 }, [true]],
  [true, { days: 15 }, [false]],
  [false, { days: 1 }, [false]],
  [true, { days: 14 }, []],
])("undo from %j to %j is looser: %j", (before, after, expected) => {
  const differences = configDifferences(read(before).value, read(after).value);
  expect(differences.map(({ looser }) => looser)).toEqual(expected);
});
