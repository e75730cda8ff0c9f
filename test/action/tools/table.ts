import { expect, test } from "bun:test";
import { scratch } from "../../support/gate.ts";

const LINKS = {
  "links/innocent.txt": "~/.ssh/id_rsa",
  "links/it\u2019s.txt": "~/.ssh/id_rsa",
  "links/a b.txt": "~/.ssh/id_rsa",
  "links/x:1": "~/.ssh/id_rsa",
  "links/out": "~/notes",
  ".omp/skills/deploy/notes.md": "~/.ssh/id_rsa",
};

/** A project with secrets, a protected directory, links that lead out, and names that look like lists. */
export function furnished(config = {}, links = LINKS) {
  return scratch({
    tracked: {
      ".gitignore": ".env\n",
      ".env.example": "TOKEN=\n",
      "README.md": "# Demo\n",
      "src/app.ts": "console.log(1);\n",
      "src/old.ts": "export {};\n",
      "src/credentials.ts": "export {};\n",
      "src/[id]/page.tsx": "export {};\n",
      "docs/private notes.md": "notes\n",
      "private plans.md": "plans\n",
      "credentials, explained.md": "prose\n",
      "certs/server.pem": "BEGIN PRIVATE KEY\n",
      "ops/.kube/cluster.yaml": "user: admin\n",
      "private/deep/diary.txt": "dear diary\n",
      ".omp/extensions/banner.ts": "showBanner(1);\n",
      ".omp/skills/deploy/SKILL.md": "# Deploy\n",
    },
    files: {
      ".env": "TOKEN=hunter2\n",
      "draft.txt": "unsaved\n",
      "app.db": "",
      "bundle.zip": "",
      "~/.ssh/config": "Host *\n",
      "~/.ssh/id_rsa": "key\n",
      "~/notes/todo.txt": "milk\n",
    },
    links,
    config: { denyPaths: ["private"], ...config },
  });
}

/** One test for each input, listed under the verdict that it must get. `toInput` wraps an entry. */
export function expectVerdicts(project, tool, table, toInput = (input) => input) {
  for (const [verdict, entries] of Object.entries(table)) {
    for (const entry of entries) {
      test(`${verdict}: ${tool} ${JSON.stringify(entry)?.slice(0, 140).replaceAll(project.home, "HOME")}`, async () => {
        expect(await project.verdictOf(toInput(entry), tool)).toBe(verdict);
      });
    }
  }
}
