import { expect, test } from "bun:test";
import { alarmingWord } from "../../src/programs/language/alarming-words.ts";

test.each([
  ["delete x", "delete"],
  ["run db:reset", "db:reset"],
  ["dropAll", "dropAll"],
  ["cache_purge", "cache_purge"],
  ["ecto.drop", "ecto.drop"],
  ["sync --force", "--force"],
  ["get --show-secrets=true", "--show-secrets"],
  ["auth token", "token"],
  ["test --delete", "--delete"],
  ["deploy[prod]", "deploy"],
  ["delete -- --help", "delete"],
])("%s is alarming", (line, word) => {
  expect(alarmingWord(line.split(" "))).toBe(word);
});

test.each([
  [["list", "--json"]],
  [["test:reset-password"]],
  [["build:release"]],
  [["build", "--release", "--no-install"]],
  [["create", "Delete the old table"]],
  [["open", "src/delete.ts", "reset.py"]],
  [["search", "purge"]],
  [["--max-tokens", "5"]],
  [["delete", "--help"]],
  [["dropdown", "formatter"]],
])("%j is not", (args) => {
  expect(alarmingWord(args)).toBeUndefined();
});
