import { describe, expect, test } from "bun:test";
import { scratch } from "./gate.ts";

/** One test for each command in `table`, whose keys are the expected verdicts, in one scratch project. */
export function verdicts(title, table, setUp) {
  describe(title, () => {
    let project = null;
    for (const [expected, commands] of Object.entries(table)) {
      for (const command of commands) {
        test(`${expected}: ${JSON.stringify(command).slice(0, 100)}`, async () => {
          project ??= scratch(setUp);
          const { verdict, ruling, doubts } = await project.check(command);
          expect(verdict, ruling?.reason ?? doubts.join("; ")).toBe(expected);
        });
      }
    }
  });
}
