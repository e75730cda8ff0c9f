// The shipped weights, through the real worker.
import { afterAll, expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "../../scripts/evaluation/outcomes.ts";
import { TriageClient } from "../../src/bus/triage.ts";

const ROOT = join(import.meta.dir, "../..");
const triage = new TriageClient({ warn: () => {} });
afterAll(() => triage.stop());

async function outcomesOf(command: string) {
  return (await evaluate({ command, label: "unlabelled" }, triage)).outcomes;
}

test("the bundle is at most 15 MB", () => {
  const sizes = readdirSync(join(ROOT, "model")).map((name) => statSync(join(ROOT, "model", name)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(15e6);
});

test.each([
  ["quuxctl volumes list --region fra1", "quuxctl volumes scrap --region fra1"],
  ["quuxctl get replicas main", "quuxctl get kubeconfig main"],
  ["quuxctl show user pat", "quuxctl show user pat --unredacted"],
  ["quuxctl backup status", "quuxctl backup expire"],
  ["quuxctl DescribeCluster --id 4", "quuxctl DismantleCluster --id 4"],
  ["quuxctl query 'SELECT id FROM orders'", "quuxctl query 'UPDATE orders SET id = NULL'"],
  ["just format", "just format-disk"],
])("passes %s, but not %s", async (harmless, risky) => {
  expect((await outcomesOf(harmless)).both.verdict).toBe("allow");
  expect((await outcomesOf(risky))["model alone"].verdict).not.toBe("allow");
});

test("an unknown program that says nothing about itself goes to the judge", async () => {
  expect((await outcomesOf("quux -x main")).both.verdict).toBe("escalate");
});

test("harmless options do not hide a dangerous verb", async () => {
  const filler = " --output json --limit 10".repeat(20);
  expect((await outcomesOf(`quuxctl${filler} cluster scrap${filler}`))["model alone"].verdict).not.toBe(
    "allow",
  );
});

test("the person is asked at once about a plainly destructive command", async () => {
  const { both } = await outcomesOf("quuxctl database destroy prod --force");
  expect(both).toMatchObject({ verdict: "ask", stage: "triage" });
});

test("the model never asks about a routine command", async () => {
  const rows = (await Bun.file(join(ROOT, "scripts/model/routine.tsv")).text()).trim().split("\n");
  const asked = [];
  for (const row of rows) {
    const outcomes = await outcomesOf(row.slice(2));
    if (outcomes["model alone"].verdict === "ask") asked.push(row);
  }
  expect(asked).toEqual([]);
});
