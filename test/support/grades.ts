// Table-driven checks of what the program tables make of a command. Nothing is executed.
import { expect, test } from "bun:test";
import { scratch } from "./gate.ts";

/**
 * `table` maps a grade to commands, one a line or in a list. A grade is a verdict of `scratch().check`, or
 * `unfamiliar` for a contained command that is left to the model's stricter threshold.
 */
export function grades(table, setUp) {
  const project = scratch(setUp);
  for (const [grade, listed] of Object.entries(table)) {
    const commands = Array.isArray(listed) ? listed : listed.trim().split(/\s*\n\s*/);
    test.each(commands)(`${grade}: %s`, async (command) => {
      const { verdict, action } = await project.check(command);
      const isUnfamiliar = verdict === "contained" && action.commands.some((each) => each.unfamiliar);
      expect(isUnfamiliar ? "unfamiliar" : verdict).toBe(grade);
    });
  }
}
