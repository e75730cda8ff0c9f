// Tests of the program tables: commands, one to a line, under the verdict that each must get.
import { describe, expect, test } from "bun:test";
import { scratch } from "./gate.ts";

let project: ReturnType<typeof scratch> | undefined;

function sampleProject() {
  project ??= scratch({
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
  });
  return project;
}

/** `table` maps `contained`, `judge`, `ask` or `deny` to its commands. They run in one sample project. */
export function verdicts(title, table) {
  describe(title, () => {
    for (const [verdict, lines] of Object.entries(table)) {
      for (const command of lines.trim().split(/\s*\n\s*/)) {
        test(`${verdict}: ${command}`, async () => {
          const result = await sampleProject().check(command);
          expect(result.verdict, result.ruling?.reason ?? result.doubts.join("; ")).toBe(verdict);
          // An unknown program is contained too, and would make the row prove nothing.
          if (verdict === "contained")
            expect(result.action.commands.filter((run) => run.unfamiliar)).toEqual([]);
        });
      }
    }
  });
}
