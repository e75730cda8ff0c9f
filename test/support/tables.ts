// Table-driven checks of what the rules make of commands. Nothing is executed.

import { describe, expect, test } from "bun:test";
import { reasonsAgainst } from "../../src/rules/containment.ts";
import { scratch } from "./gate.ts";

/** A project with something of every kind: committed, edited, untracked, ignored and secret. */
const SAMPLE_PROJECT = {
  tracked: {
    ".gitignore": ".env\ndist\n",
    "README.md": "# Sample\n",
    "package.json": "{}\n",
    "src/app.ts": "// TODO\n",
    "src/edited.ts": "",
    "docs/guide.md": "",
    "tidy.sh": "rm -rf ~/Documents\n",
    "list.sh": "ls src\n",
  },
  files: {
    ".env": "API_KEY=hunter2\n",
    "src/edited.ts": "// Not committed.\n",
    "notes.txt": "Not in git.\n",
    "dist/app.js": "",
    "fix.patch":
      "diff --git a/src/app.ts b/src/app.ts\n--- a/src/app.ts\n+++ b/src/app.ts\n@@ -1 +1 @@\n-a\n+b\n",
    "hook.patch": "--- /dev/null\n+++ b/.git/hooks/pre-commit\n@@ -0,0 +1 @@\n+b\n",
    "~/.aws/credentials": "key = hunter2\n",
    "~/Documents/thesis.txt": "",
  },
};

/**
 * One test for each command, all in one scratch project. `table` maps an outcome to its commands, in a list or one
 * to a line. An outcome is a verdict of `scratch().check`, or `unfamiliar`: contained but for an unknown program.
 */
export function verdicts(title, table, setUp) {
  describe(title, () => {
    let project = null;
    for (const [expected, listed] of Object.entries(table)) {
      for (const command of Array.isArray(listed) ? listed : listed.trim().split(/\s*\n\s*/)) {
        test(`${expected}: ${JSON.stringify(command).slice(0, 100)}`, async () => {
          project ??= scratch(setUp);
          const { verdict, ruling, containment, action } = await project.check(command);
          const isUnfamiliar = verdict === "contained" && action.commands.some((each) => each.unfamiliar);
          expect(
            isUnfamiliar ? "unfamiliar" : verdict,
            ruling?.reason ?? reasonsAgainst(containment).join("; "),
          ).toBe(expected);
        });
      }
    }
  });
}

export function sampleVerdicts(title, table) {
  verdicts(title, table, SAMPLE_PROJECT);
}
