import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { rate, worstOf } from "../../../workers/triage/bands.ts";

const kinds = fc.constantFrom("not_flagged", "review", "risky", "abstained");

test("a call is risky if any command is, and not flagged only if every one is", async () => {
  const property = fc.property(
    fc.array(fc.tuple(kinds, fc.integer()), { minLength: 1, maxLength: 4 }),
    (commands) => {
      const { result } = worstOf(
        commands.map(([kind, riskLogit]) =>
          kind === "abstained"
            ? { cause: "input", detail: "too long" }
            : rate({ riskLogit, pRisky: 0.5, doubt: undefined }, kind, false),
        ),
      );
      expect(result.band === "risky").toBe(commands.some(([kind]) => kind === "risky"));
      expect(result.band === "not_flagged").toBe(commands.every(([kind]) => kind === "not_flagged"));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
