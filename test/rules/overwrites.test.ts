// Nothing under test is executed: `perform` does by hand what a call would have done.
import { describe, expect, test } from "bun:test";
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { explain } from "../../src/ui/explain.ts";
import { scratch } from "../support/gate.ts";
import { verdicts } from "../support/tables.ts";

const PROJECT = {
  tracked: {
    ".gitignore": "dist\n",
    "README.md": "# Shop\n",
    "src/cart.ts": "old\n",
    "src/clean.ts": "let a = 1\n",
  },
  files: {
    "notes/plan.md": "First line.\nSecond line.\n",
    "src/cart.ts": "new\n",
    "takes/a.mov": "a",
    "takes/b.mov": "b",
    "other/a.mov": "other",
    "drafts/plan.md": "draft",
    "drafts/extra.txt": "extra",
    "fresh/new.md": "new",
    "dist/app.js": "built",
    "test.log": "passed",
    app: "\x7fELF",
  },
};

/** Each way of replacing FILE. */
const SPELLINGS = [
  ...`echo x > FILE
  echo x >| FILE
  ls &> FILE
  ls 2> FILE
  echo x | tee FILE
  cp README.md FILE
  mv README.md FILE
  install README.md FILE
  ln -sf README.md FILE
  dd if=README.md of=FILE
  sort -o FILE README.md
  uniq README.md FILE
  git show HEAD:FILE > FILE
  git diff --output=FILE
  tar cf FILE README.md
  gcc -o FILE main.c
  sh -c 'echo x > FILE'`
    .split(/\n\s*/)
    .map((command) => (path) => [command.replaceAll("FILE", path)]),
  (path) => [{ path, content: "x\n" }, "write"],
  (path) => [{ input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch` }, "edit"],
  (path) => [{ path, edits: [{ op: "create", diff: "x" }] }, "edit"],
  (path) => [{ path: "README.md", edits: [{ op: "update", rename: path }] }, "edit"],
];

async function perform(project, call, effect) {
  project.workspace.ledger.begin("call", (await project.check(...call)).action);
  project.workspace.ledger.end("call", effect() ?? "");
}

const textOf = (project, path) => readFileSync(join(project.cwd, path), "utf8");
const reads = (project, path) => perform(project, [{ path }, "read"], () => textOf(project, path));
const writes = (project, path, content) =>
  perform(project, [{ path, content }, "write"], () => project.write({ [path]: content }));
const edits = (project, path) =>
  perform(project, [{ path, old_string: "a", new_string: "b" }, "edit"], () =>
    project.write({ [path]: `${textOf(project, path)}edited\n` }),
  );
const isRoutine = async (project, ...call) => (await project.check(...call)).containment.contained;

test("every spelling of an overwrite is judged until the agent has read those very bytes", async () => {
  const project = scratch(PROJECT);
  const expectAll = async (path, expected) => {
    for (const spelling of SPELLINGS)
      expect(await isRoutine(project, ...spelling(path)), JSON.stringify(spelling(path))).toBe(expected);
  };
  for (const path of ["src/clean.ts", "notes/new.md", "dist/app.js", "test.log", "app"])
    await expectAll(path, true);
  for (const path of ["notes/plan.md", "src/cart.ts"]) {
    await expectAll(path, false);
    await reads(project, path);
    await expectAll(path, true);
    expect(await isRoutine(project, `: > ${path}`)).toBe(false);
    project.write({ [path]: "own\n" });
    await expectAll(path, false);
  }
  expect(explain(await project.check("echo x > notes/plan.md"))).toMatch(/\n {2}overwrites +notes\/plan\.md/);
});

verdicts(
  "what a command overwrites",
  {
    judge: `
      sed 's/a/b/' src/clean.ts > src/clean.ts
      sort < src/clean.ts > ./src/clean.ts
      cat README.md src/clean.ts > README.md
      cat README.md | sort | uniq > README.md
      cat README.md | tee README.md
      uniq README.md README.md
      for f in src/c*n.ts; do sort "$f" > "$f"; done
      for f in takes/*.mov; do mv "$f" takes/clip.mov; done
      for f in takes/a.mov takes/b.mov; do mv "$f" clip.mov; done
      mv takes/a.mov clip.mov && mv takes/b.mov clip.mov
      mv takes/a.mov other/a.mov src/
      mv */a.mov src/
      find takes other -name '*.mov' -exec mv {} src/ ';'
      cp takes/a.mov clip.mov; cp takes/b.mov clip.mov
      mv takes/a.mov clip.mov; cat clip.mov; echo x > clip.mov
      sort README.md > sorted.txt; sort src/clean.ts > sorted.txt
      mv notes old && echo x > old/plan.md
      mv notes src && cp README.md src/notes/plan.md
      echo x 1<> notes/plan.md
      jest --clearCache --cacheDirectory=notes
      webpack --output-clean --output-path notes
      CARGO_TARGET_DIR=notes cargo clean
      cp drafts/* notes/
      cp -r drafts/. notes
      rsync -a drafts/ notes/
      echo x | tee notes/*.md
      echo x | sponge notes/plan.md
      : > test.log
      frobnicate cp README.md notes/plan.md
      frobnicate git reset --hard`,
    contained: `
      echo x >> notes/plan.md
      echo x | tee -a notes/plan.md
      touch notes/plan.md
      mkdir -p notes
      sed -i 's/a/b/' notes/plan.md
      sort -o notes/plan.md notes/plan.md
      sort notes/plan.md | sponge notes/plan.md
      prettier --write src/cart.ts
      cp -n README.md notes/plan.md
      cp fresh/*.md notes/
      cp -r fresh/. notes
      mv notes old && echo x > old/new.md
      mv notes old && echo x >> old/plan.md
      jest --cacheDirectory=notes
      mv takes/*.mov src/
      mkdir clips && mv takes/*.mov clips
      mv takes/a.mov clip.mov && mv clip.mov first.mov && mv takes/b.mov clip.mov
      sort README.md > t.txt; wc -l t.txt; sort src/clean.ts > t.txt
      ls > run.log; ls src > run.log
      cat README.md; echo x > README.md`,
  },
  PROJECT,
);

describe("what the agent knows", () => {
  test("a part of a file, an append and a write that failed are not its content", async () => {
    const project = scratch(PROJECT);
    await perform(project, ["grep First notes/plan.md"], () => "First line.\n");
    await perform(project, [{ path: "notes/plan.md", content: "x" }, "write"], () => "EACCES");
    await edits(project, "notes/plan.md");
    expect(await project.verdictOf("echo x > notes/plan.md")).toBe("judge");
    await perform(project, ["cat -n notes/plan.md"], () => "1 First line.\n2 Second line.\n3 edited\n");
    expect(await project.verdictOf("echo x > notes/plan.md")).toBe("contained");
  });

  test("its own edits of a committed file are not the person's work", async () => {
    const project = scratch(PROJECT);
    await edits(project, "src/clean.ts");
    await edits(project, "src/clean.ts");
    expect(await project.verdictOf("echo x > src/clean.ts")).toBe("contained");
    expect(await project.verdictOf("rm src/clean.ts")).toBe("judge");
  });

  test("a formatter leaves a file the agent's, and a change of its words does not", async () => {
    const project = scratch(PROJECT);
    await writes(project, "src/new.ts", "let a='b'");
    await perform(project, ["prettier --write ."], () => project.write({ "src/new.ts": 'let a = "b";\n' }));
    expect(await project.verdictOf("rm src/new.ts")).toBe("contained");
    await perform(project, ["pytest"], () => project.write({ "src/new.ts": 'let a = "mine";\n' }));
    expect(await project.verdictOf("echo x > src/new.ts")).toBe("judge");
  });

  test("a directory is the agent's while it holds only what the agent's calls put there", async () => {
    const project = scratch(PROJECT);
    const at = (path) => join(project.cwd, path);
    await perform(project, ["mkdir reports"], () => void mkdirSync(at("reports")));
    for (const run of ["first", "the second"]) {
      await perform(project, ["pytest"], () => project.write({ "reports/runs/a.xml": run }));
      expect(await project.verdictOf("rm -rf reports")).toBe("contained");
    }
    project.write({ "reports/mine.txt": "mine" });
    await perform(project, ["pytest"], () => "");
    expect(await project.verdictOf("rm -rf reports")).toBe("judge");
    expect(await project.verdictOf("rm reports/*")).toBe("judge");
    rmSync(at("reports/mine.txt"));
    project.workspace.ledger.begin("move", (await project.check("mv takes/a.mov reports/")).action);
    expect(await project.verdictOf("rm -rf reports")).toBe("judge");
    expect(await project.verdictOf("cp README.md reports/a.mov")).toBe("judge");
    renameSync(at("takes/a.mov"), at("reports/a.mov"));
    project.workspace.ledger.end("move");
    expect(await project.verdictOf("rm -rf reports")).toBe("judge");
  });

  test("after any history, a file is overwritten or removed unasked exactly when nothing of the person's is at stake", async () => {
    const project = scratch(PROJECT);
    const events = fc.array(fc.constantFrom("person", "read", "write", "edit"), {
      minLength: 1,
      maxLength: 8,
    });
    let count = 0;
    const property = fc.asyncProperty(events, fc.constantFrom(...SPELLINGS), async (history, spelling) => {
      const path = `file${count++}.txt`;
      let [exists, isKnown, isMade] = [false, false, false];
      for (const [index, event] of history.entries()) {
        if (event === "person") {
          project.write({ [path]: `person ${index}\n` });
          [exists, isKnown, isMade] = [true, false, false];
        } else if (event === "write") {
          await writes(project, path, `agent ${index}\n`);
          [exists, isKnown, isMade] = [true, true, isMade || !exists];
        } else if (exists) {
          await (event === "read" ? reads : edits)(project, path);
          isKnown ||= event === "read";
        }
      }
      fc.pre(exists);
      expect(await isRoutine(project, ...spelling(path))).toBe(isKnown);
      expect(await isRoutine(project, `rm ${path}`)).toBe(isMade);
    });
    await fc.assert(property, { seed: 12, numRuns: 150 });
  });
});

test.each([
  ["linux", "contained"],
  ["darwin", "judge"],
])("on %s, cp -R of a directory with a closing slash is %s", async (platform, verdict) => {
  const project = scratch(PROJECT);
  const real = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  try {
    expect(await project.verdictOf("cp -R drafts/ notes")).toBe(verdict);
  } finally {
    Object.defineProperty(process, "platform", { value: real });
  }
});
