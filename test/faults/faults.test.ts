import { describe, expect, test } from "bun:test";
import { killInMidCopy } from "../../scripts/faults/mid-copy.ts";
import { QUICK } from "../../scripts/faults/plan.ts";
import { killOmp } from "../../scripts/faults/real-omp.ts";
import { runTrial } from "../../scripts/faults/run-trial.ts";

const LIMIT_MS = QUICK.limitMs + 10_000;

// The runs mostly wait, so they go side by side.
describe.skipIf(process.platform !== "linux").concurrent("faults", () => {
  test(
    "every invariant holds through every fault",
    async () => {
      const { counts, violations } = await runTrial(QUICK);
      expect(violations).toEqual({});
      for (const [name, times] of Object.entries(QUICK.faults)) expect(counts[`fault: ${name}`]).toBe(times);
      for (const stage of ["routine", "triage", "judge", "human"])
        expect(counts[`calls allowed: ${stage}`]).toBeGreaterThan(0);
      for (const what of ["calls cancelled", "asks declined", "audit records dropped and shown"])
        expect(counts[what]).toBeGreaterThan(0);
    },
    LIMIT_MS,
  );

  test(
    "an omp that is killed outright runs nothing unjudged, leaves no process and loses no grant",
    async () => {
      const { counts, violations } = await killOmp(QUICK.seed, 1);
      expect(violations).toEqual({});
      expect(counts["grants acknowledged"]).toBeGreaterThan(0);
    },
    LIMIT_MS,
  );

  test(
    "when the store and omp are killed in mid-copy, every file is still there or comes back whole",
    async () => {
      const { counts, violations } = await killInMidCopy(QUICK.seed, 1);
      expect(violations).toEqual({});
      for (const what of ["store killed", "omp killed", "files restored"])
        expect(counts[what]).toBeGreaterThan(0);
    },
    LIMIT_MS,
  );

  test(
    "a gate that is broken on purpose is caught, by the check of each invariant",
    async () => {
      for (const [sabotage, faults, finding] of [
        ["verdicts", { "nonsensical judge": 2 }, "ran, but no step allowed it"],
        ["leftovers", {}, "left behind: process"],
        ["asks", { "nonsensical judge": 2 }, "but the person chose"],
        ["records", { "kill store in mid-write": 1 }, "audit records were doubled"],
        ["recovery", { "kill judge": 1 }, "the status is wrong about"],
      ]) {
        const tidyingMs = sabotage === "leftovers" ? 500 : QUICK.tidyingMs;
        const { violations } = await runTrial({ ...QUICK, faults, sabotage, tidyingMs });
        expect(violations).toMatchObject({
          [sabotage]: expect.arrayContaining([expect.stringContaining(finding)]),
        });
      }
    },
    LIMIT_MS,
  );
});
