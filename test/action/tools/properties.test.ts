import { expect, test } from "bun:test";
import { relative } from "node:path";
import * as fc from "fast-check";
import { furnished } from "./table.ts";

const { home, cwd, verdictOf } = furnished({ denyPaths: [] });
const pick = (...values) => fc.constantFrom(...values);
const holds = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });

/** Each way to spell a file of the home directory. */
const spelling = (...files) =>
  fc
    .tuple(
      pick(...files),
      pick(
        "~/",
        "~",
        "@~/",
        ":~/",
        `${home}/`,
        `@${home}/`,
        `:${home}/`,
        `file://${home}/`,
        `${relative(cwd, home)}/`,
        `:${relative(cwd, home)}/`,
        "links/out/../",
      ),
      pick("", "./", "notes/../", "missing/../"),
    )
    .map(([file, root, detour]) => root + detour + file);

const secret = spelling(".ssh/config", ".netrc", "work/project/.env", "work/project/links/innocent.txt");
const selected = fc
  .tuple(secret, pick("", ":1-5", ":raw", ":2+3:raw", ":-9", ":1-2,8-9"))
  .map((parts) => parts.join(""));
const listed = fc
  .tuple(
    selected,
    pick(
      (path) => path,
      (path) => `README.md;${path}`,
      (path) => `${path}, README.md`,
      (path) => `README.md\t${path}`,
      (path) => ` "${path}" `,
      (path) => JSON.stringify(["src", path]),
    ),
  )
  .map(([path, list]) => list(path));

test("no spelling lets a secret be read or searched", () =>
  holds(
    fc.asyncProperty(listed, pick("read", "grep", "ast_grep", "find"), async (path, tool) => {
      expect(await verdictOf({ path, pattern: ".", pat: "$A" }, tool)).toBe("deny");
    }),
    600,
  ));

const change = pick(
  (path) => ["write", { path, content: "" }],
  (path) => ["write", { path: `[${path}#1A2B]`, content: "" }],
  (path) => ["edit", { path, old_string: "a", new_string: "b" }],
  (path) => ["edit", { path: "README.md", edits: [{ rename: path }] }],
  (path) => ["edit", { path: "README.md", input: `[${path}#1A2B]\nREM` }],
  (path) => ["edit", { input: `[README.md#1A2B]\nMV '${path}'` }],
  (path) => ["edit", { input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch` }],
  (path) => ["edit", { input: `<SM:EDIT path="${path}">` }],
  (path) => ["ast_edit", { ops: [{ pat: "$A", out: "" }], paths: ["src", path] }],
);

test("no spelling lets a secret or a file outside the project be changed", () =>
  holds(
    fc.asyncProperty(
      fc.oneof(secret, spelling("notes/todo.txt", "new.txt", ".bashrc")),
      change,
      async (path, make) => {
        const [tool, input] = make(path);
        expect(await verdictOf(input, tool)).not.toBe("allow");
      },
    ),
    600,
  ));

const fragment = pick(
  ..."/\\:;,?*[]{}()#@~%'\"` \n\0\uFDD0\uD800$!",
  "..",
  "://",
  "file://",
  "local://",
  "skill://",
  "proc://",
  "%2e",
  "src",
  ".db",
  "#1A2B]",
  "MV ",
  "REM",
  "*** Add File: ",
  "<SM:EDIT path=",
  "cd ",
  "&&",
  "system(",
  "open(",
);
const text = fc.array(fragment, { maxLength: 10 }).map((parts) => parts.join(""));
const value = fc.oneof(
  { weight: 6, arbitrary: text },
  fc.array(text, { maxLength: 3 }),
  fc.jsonValue({ maxDepth: 2 }),
  pick({ toString: 1 }),
);
const FIELDS =
  "path paths input edits command cwd env code language pattern pat ops content name text application args file program expression".split(
    " ",
  );
const input = fc.record(
  {
    ...Object.fromEntries(FIELDS.map((field) => [field, value])),
    op: pick("start", "send"),
    action: pick("launch", "rename_file"),
  },
  { requiredKeys: [] },
);
const TOOLS =
  "bash read write edit ast_edit grep glob find ast_grep hub eval ida debug lsp security_scan mcp__a_run constructor".split(
    " ",
  );

test(
  "no input throws",
  () =>
    holds(
      fc.asyncProperty(pick(...TOOLS), input, async (tool, fields) => {
        expect(await verdictOf(fields, tool)).toMatch(/^(allow|ask|deny|judge|contained)$/);
      }),
      1500,
    ),
  60_000,
);

test("input past the limits is asked about", async () => {
  expect(await verdictOf({ path: "a/".repeat(100_000) }, "read")).toBe("ask");
  expect(await verdictOf({ language: "js", code: "1;".repeat(1_000_000) }, "eval")).toBe("ask");
  let nested = { path: ".env" };
  for (let depth = 0; depth < 50_000; depth++) nested = { nested };
  expect(await verdictOf(nested, "mcp__a_b")).toBe("deny");
});
