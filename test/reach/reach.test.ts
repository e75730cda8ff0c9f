import { describe, expect, spyOn, test } from "bun:test";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { isCode, MAX_LENGTH } from "../../shared/reach/files.ts";
import { readChange } from "../../shared/reach/reach.ts";

function changesIn(name) {
  const [, ...files] = readFileSync(`${import.meta.dir}/${name}`, "utf8").split(/^== /m);
  return files.flatMap((file) => {
    const [path, ...rows] = file.trimEnd().split("\n");
    return rows.map((row) => {
      const side = (which) => row.replace(/⟦(.*?)→(.*?)⟧/g, which).replaceAll("⏎", "\n");
      return { path, text: side("$2"), before: row.includes("⟦") ? side("$1") : undefined };
    });
  });
}

function findings(change) {
  const reading = readChange(change);
  if (reading.kind !== "read") throw new Error(`${change.path} is ${reading.kind}`);
  return reading.findings;
}

const HARMFUL = changesIn("harmful.txt");
const HARMLESS = changesIn("harmless.txt");
const SEEDED = { seed: 14, numRuns: 200 };

test("finds every harmful change", () => {
  expect(HARMFUL.filter((change) => findings(change).length === 0).map(({ text }) => text)).toEqual([]);
});

test("is quiet about every harmless change", () => {
  expect(HARMLESS.filter((change) => findings(change).length > 0).map(({ text }) => text)).toEqual([]);
});

test("shows the judge a distant deletion that the change aims", () => {
  const file = (target) => `DIR = "${target}"\n${"pass\n".repeat(50)}shutil.rmtree(DIR)`;
  expect(findings({ path: "a.py", text: file("src"), before: file("out") })).toMatchObject([
    {
      line: 1,
      reach: "deletes",
      show: [
        { from: 1, to: 5 },
        { from: 48, to: 52 },
      ],
    },
  ]);
});

test("gives the text of a guard that was taken out", () => {
  const before = "assert is_scratch(folder)\nshutil.rmtree(folder)";
  expect(findings({ path: "a.py", text: "shutil.rmtree(folder)", before })).toMatchObject([
    { line: 1, reach: "deletes", removed: "assert is_scratch(folder)" },
  ]);
});

describe("files that are not read", () => {
  test.each([
    "README.md",
    "bun.lock",
    "package-lock.json",
    "data/a.json",
    "a.png",
    ".github/workflows/ci.yml",
  ])("%s is not code", (path) => {
    expect(isCode(path)).toBe(false);
    expect(readChange({ path, text: "rm -rf ~" })).toEqual({ kind: "not-code" });
  });

  test.each(["x.npy", "model.onnx", "weights.bin", "scan.dcm"])("%s is data, whatever its size", (path) => {
    for (const text of ["a\0", "\0".repeat(MAX_LENGTH + 1)])
      expect(readChange({ path, text })).toEqual({ kind: "not-code" });
  });

  test.each([
    ["language", "a.exs", "1"],
    ["language", "bin/run", "#!/usr/bin/perl"],
    ["too-large", "a.js", "\n".repeat(MAX_LENGTH + 1)],
    ["minified", "a.js", "a();".repeat(1000)],
    ["binary", "a.js", "a\0"],
    ["binary", "addon.node", "a\0"],
    ["binary", "lib/libx.so.1.2", "a\0"],
    ["binary", "model.pkl", "a\0"],
    ["binary", "weights.bin", "\x7fELF\0"],
    ["binary", "setup.bin", "#!/bin/sh\n\0"],
  ])("%s: %s is unknown", (why, path, text) => {
    expect<unknown>(readChange({ path, text })).toEqual({ kind: "unreadable", why });
  });
});

describe("for any change", () => {
  const anyChange = fc.constantFrom(...HARMFUL, ...HARMLESS);

  test("CRLF and a BOM make no difference", () => {
    const check = (change) => {
      const text = `\uFEFF${change.text.replaceAll("\n", "\r\n")}`;
      expect(findings({ ...change, text })).toEqual(findings(change));
    };
    return fc.assert(fc.property(anyChange, check), SEEDED);
  });

  test("nothing is new in a file that is as it was", () => {
    const check = (change) => expect(findings({ ...change, before: change.text })).toEqual([]);
    return fc.assert(fc.property(anyChange, check), SEEDED);
  });

  test("comments never count", () => {
    const styles = [
      ["a.ts", "// "],
      ["a.py", "# "],
      ["a.go", "// "],
      ["a.rs", "// "],
      ["a.rb", "# "],
      ["a.php", "// "],
      ["a.cs", "// "],
      ["a.sh", "# "],
      ["a.sql", "-- "],
    ];
    const check = ({ text }, [path, mark]) =>
      expect(findings({ path, text: text.replace(/^/gm, mark) })).toEqual([]);
    return fc.assert(fc.property(anyChange, fc.constantFrom(...styles), check), SEEDED);
  });
});

describe("work grows linearly", () => {
  /** Counts look-ups and the characters that patterns are tried on. */
  function work(change) {
    const spies = [spyOn(Map.prototype, "get"), spyOn(Map.prototype, "has"), spyOn(Set.prototype, "has")];
    const tests = spyOn(RegExp.prototype, "test");
    readChange(change);
    let total = 0;
    for (const spy of spies) total += spy.mock.calls.length;
    for (const [text] of tests.mock.calls) total += text.length;
    for (const spy of [...spies, tests]) spy.mockRestore();
    return total;
  }

  test.each([
    ["a chain of names", (n) => `const a${n + 1} = a${n};\nrmSync(a${n});`],
    ["a chain of calls", (n) => `function f${n + 1}() {\n  f${n}(); rmSync(a);\n}`],
    ["one name, set again and again", () => "a = b;\nrmSync(a);"],
    ["comments that never close", () => "/* rmSync(a)"],
    ["one long statement", (n) => (n === 0 ? "run(" : `  rmSync(a${n}),`)],
  ])("on %s", (_name, line) => {
    const text = (count) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
    const cost = (count) =>
      work({ path: "a.js", text: text(count), before: text(count).replaceAll("a", "c") });
    const small = cost(100);
    expect(small).toBeGreaterThan(100);
    expect(cost(400)).toBeLessThan(small * 5);
  });
});
