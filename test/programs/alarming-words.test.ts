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
  ["status mark-bad slot", "mark-bad"],
  ["submit list", "submit"],
  ["list --unmount", "--unmount"],
  ["show environment", "environment"],
  ["list --show-keys", "--show-keys"],
  ["doctor --fix", "--fix"],
  ["test deploy", "deploy"],
  ["test-and-publish", "test-and-publish"],
  ["run lint:test:then:push", "lint:test:then:push"],
  ["lint-and-test-prod", "lint-and-test-prod"],
])("%s is alarming", (line, word) => {
  expect(alarmingWord(line.split(" "))).toBe(word);
});

test.each([
  [["list", "--json"]],
  [["test:reset-password"]],
  [["test:login-and-logout"]],
  [["test", "reset_password"]],
  [["test", "login"]],
  [["lint-and-test"]],
  [["lint", "--fix"]],
  [["build", "--env", "--sort-keys"]],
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
