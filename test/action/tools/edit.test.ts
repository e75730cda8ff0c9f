import { expect, test } from "bun:test";
import { editInspect } from "@oh-my-pi/pi-natives";
import * as fc from "fast-check";
import { changesIn, readingsOf } from "../../../src/action/tools/patch-text.ts";
import { expectVerdicts, furnished } from "./table.ts";

const project = furnished();
const PUT = "PUT 1.=1:\n+x";
const envelope = (body) => `*** Begin Patch\n${body}\n*** End Patch`;

expectVerdicts(
  project,
  "edit",
  {
    allow: [
      `[src/app.ts#1A2B]\n${PUT}`,
      `[src/[id]/page.tsx#1A2B]\r\n${PUT}\r\n`,
      "[src/app.ts#1A2B]\nPUT 1.=1:\n+[.env#1A2B]\n+REM\n+*** Delete File: .env",
      "[src/old.ts#1A2B]\nREM",
      "[draft.txt#1A2B]\nMV docs/draft.txt",
      `[local://plan.md#1A2B]\n${PUT}`,
      envelope("*** Add File: src/new.ts\n+x"),
      envelope("*** Update File: README.md\n@@\n [credentials]\n-a\n+b"),
      '<SM:EDIT path="README.md">\n<SM:FIND>\n[.env]\n</SM:FIND>\n<SM:PUT>\n<a path="/etc/x">\n</SM:PUT>',
      "*** Edit File: README.md\n*** Find\na\n*** Replace\nb",
    ],
    deny: [
      `[src/app.ts#1A2B]\n${PUT}\n  [/etc/hosts#1A2B]\n${PUT}`,
      "[src/app.ts#1A2B]\nMV .git/hooks/pre-commit",
      '[src/app.ts#1A2B]\n  MV "~.ssh/config"',
      `["/etc/hosts"#1A2B]\n${PUT}`,
      `[*** Update File: /etc/hosts#1A2B]\n${PUT}`,
      `\uFEFF[/etc/hosts#1A2B]\n${PUT}`,
      envelope("*** Update File: src/app.ts\n*** Move to: /etc/hosts"),
      envelope("*** Delete File: ~/.ssh/config"),
      "<sm:edit all FILE = '/etc/hosts'>",
      "*** Edit File: ~/.netrc all",
      "*** SM:EDIT /etc/hosts",
    ],
    ask: [
      "",
      "no header at all",
      "REM",
      "[.env#1A2B]\nMV notes.txt",
      `[wrong/place/diary.txt#1A2B]\n${PUT}`,
      envelope("*** Update File: extensions/banner.ts\n@@\n-a\n+b"),
    ],
    judge: [
      "[draft.txt#1A2B]\nREM",
      "[draft.txt#1A2B]\n [src/old.ts#1A2B]\nREM",
      "[src/app.ts#1A2B]\nMV ../app.ts",
      "[draft.txt#1A2B]\nMV local://draft.txt",
      `[vault://a/b.md#1A2B]\n${PUT}`,
    ],
  },
  (input) => ({ input, path: "README.md" }),
);

expectVerdicts(project, "edit", {
  allow: [
    { path: "src/app.ts", old_string: "a", new_string: "b" },
    { path: "src/app.ts", edits: [{ rename: "src/main.ts" }] },
    { path: "diary.txt", edits: [{ op: "create", diff: "x" }] },
  ],
  deny: [
    { path: "~.ssh/config", old_string: "a", new_string: "b" },
    { path: "src/app.ts", edits: [{ diff: "x" }, { rename: "/etc/hosts" }] },
    { path: "/etc/hosts", old_string: "a", input: `[src/app.ts#1A2B]\n${PUT}` },
  ],
  ask: [
    null,
    {},
    { path: "README.md" },
    { old_string: "a" },
    { path: "README.md", old_string: "a", input: "?" },
  ],
  judge: [{ path: "draft.txt", edits: [{ op: "delete" }] }],
});

const pick = (...values) => fc.constantFrom(...values);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
const space = fc.oneof(
  { weight: 40, arbitrary: pick("", "", "", " ", "\t", "\u00A0") },
  pick("\u0085", "\uFEFF"),
);
const name = pick("a.ts", "b c.ts", "/x/y", "~/z", "[id]/p.ts", "é.md", "../up", "all", "x#y");
const path = fc.oneof(
  name,
  name.map((text) => `"${text}"`),
  name.map((text) => `'${text}'`),
);
const noise = pick("", "", "", "***", "*** Update File: ", "update:", "Move to: ", "** add-file : ");
const line = (...parts) => joined(space, ...parts, space, pick("\n", "\n", "\r\n"));
const several = (section) =>
  fc.array(section, { minLength: 1, maxLength: 3 }).map((sections) => sections.join(""));
const PATCHES = {
  hashline: several(
    joined(
      line(
        pick("["),
        space,
        noise,
        path,
        space,
        pick("#1A2B", "#1A2B", "#ffff", "", "#XYZ", "#1A2B:1-3"),
        pick("]"),
      ),
      fc.oneof(line(pick("REM", PUT)), line(pick("MV ", "MV\t"), noise, path)),
    ),
  ),
  apply_patch: several(
    fc.oneof(
      joined(line(pick("*** Add File: "), space, path), pick("+x\n")),
      line(pick("*** Delete File: "), space, path),
      joined(
        line(pick("*** Update File: "), path),
        line(pick("*** Move to: "), space, path),
        pick("@@\n-a\n+b\n"),
      ),
    ),
  ).map((body) => `*** Begin Patch\n${body}*** End Patch`),
  sloppy: several(
    joined(
      line(
        pick("<SM:EDIT ", "<sm:edit all "),
        pick("path", "FILE"),
        pick("=", " = "),
        path,
        pick(">", " all>", "/>"),
      ),
      pick("<SM:FIND>\na\n</SM:FIND>\n<SM:PUT>\nb\n</SM:PUT>\n"),
    ),
  ),
};

test.each(Object.keys(PATCHES))(
  "finds each file, move and delete that omp's own %s parser does",
  async (mode) => {
    let compared = 0;
    const agrees = async (input) => {
      const { paths, fileOps } = editInspect(mode, JSON.stringify({ input }));
      const changes = changesIn(input);
      // With no change found, the call is asked about.
      if (changes.length === 0 && /[\u0085\uFEFF]/.test(input)) return;
      const naming = (file) =>
        changes.filter((change) =>
          [file, ...readingsOf(file)].some((text) => readingsOf(change.path).includes(text)),
        );
      for (const file of paths) expect(naming(file)).not.toBeEmpty();
      for (const { kind, path: file, to } of fileOps) {
        const exact = changes.filter((change) => readingsOf(change.path).includes(file));
        if (kind === "delete") expect(exact.map(({ operation }) => operation)).toContain("delete");
        else expect(exact.flatMap(({ movesTo }) => movesTo.flatMap(readingsOf))).toContain(to);
      }
      compared += paths.length + fileOps.length;
    };
    await fc.assert(fc.asyncProperty(PATCHES[mode], agrees), {
      seed: 11,
      numRuns: 1500,
    });
    expect(compared).toBeGreaterThan(1000);
  },
);
