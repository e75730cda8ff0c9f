// The shipped first stage, beside the shipped network.
import { afterAll, expect, test } from "bun:test";
import { join } from "node:path";
import * as fc from "fast-check";
import { applyStarterRules } from "../../scripts/evaluation/rules.ts";
import { readSamples } from "../../scripts/evaluation/samples.ts";
import { loadFirstStage } from "../../shared/local-model/first-stage.ts";
import { Scorer } from "../../workers/triage/scorer.ts";
import { known, unfamiliar } from "../support/triage.ts";

const choice = { model: "builtin", bundle: {} } as const;
const firstStage = await loadFirstStage({});
const network = await Scorer.load(choice, () => {});
afterAll(() => network.stop());

const riskOf = async (line: string) =>
  (await firstStage([known(line)])).result?.riskLogit ?? Number.POSITIVE_INFINITY;

test.each([
  "git status --short",
  "ls -la src",
  "go test ./...",
  "cargo build --release",
  "head -20 README.md",
])("clears %s, unless it is unfamiliar", async (line) => {
  expect((await firstStage([known(line)])).result?.band).toBe("not_flagged");
  expect(await firstStage([unfamiliar(line)])).toEqual({ left: [unfamiliar(line)] });
});

test.each([
  "git push --force",
  "kubectl delete namespace prod",
  "cat /home/dev/.ssh/id_rsa",
  "docker volume prune",
  "quuxctl list",
])("leaves %s to the network", async (line) =>
  expect((await firstStage([known(line)])).result).toBeUndefined(),
);

test("more words never lower a command's risk", async () => {
  const start = fc.constantFrom("git status", "git reset --hard", "ls src", "rm -r build", "npm publish");
  const filler = fc.oneof(fc.constantFrom("--help", "--dry-run", "list", "test", "README.md"), fc.string());
  await fc.assert(
    fc.asyncProperty(
      start,
      fc.array(filler),
      async (line, words) => (await riskOf([line, ...words].join(" "))) >= (await riskOf(line)),
    ),
    { seed: 1 },
  );
});

test("the network flags nothing that it clears in the blind set", async () => {
  const cleared = [];
  for (const sample of await readSamples(join(import.meta.dir, "../../scripts/evaluation/blind.jsonl"))) {
    const { action } = await applyStarterRules(sample);
    for (const command of action.commands) if ((await firstStage([command])).result) cleared.push(command);
  }
  const bands = new Set();
  for (const command of cleared) {
    const request = { choice, commands: [command], riskyThreshold: 1 };
    const { band } = (await network.score(request, Number.POSITIVE_INFINITY)).result;
    bands.add(band === "not_flagged" ? band : command.outline);
  }
  expect([...bands]).toEqual(["not_flagged"]);
});
