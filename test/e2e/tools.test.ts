import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { read, write } from "../../scripts/harness/script.ts";
import { JUDGE_ONLY, judgeByName } from "../support/omp.ts";

const SECRET = { ".env": "PASSWORD=only-in-dotenv\n" };

test("eval is judged as code, and each tool that its code calls is ruled on in turn", async () => {
  const evaluate = (code, id) => ({ tool: "eval", input: { language: "js", code }, id });
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["touch forbidden"] },
    judge: judgeByName,
    files: SECRET,
    scripts: {
      main: [
        [evaluate('console.log(await read(".env"))', "secret")],
        [evaluate("await Bun.$`touch forbidden`", "spelled")],
        [evaluate('await tool.bash({ command: "touch forb" + "idden" })', "computed")],
        [evaluate('await write("judge-denies", "text")', "denied")],
        [evaluate('await tool.bash({ command: "touch judge-allows" })')],
      ],
    },
  });
  const { stderr } = await sandbox.print("main");
  const { results } = sandbox.model;

  for (const id of ["secret", "spelled", "denied"]) expect(results.get(id)).toStartWith("BLOCKED");
  expect(results.get("computed")).toContain("deny pattern /touch forbidden/");
  const made = ["forbidden", "judge-denies", "judge-allows"].filter((name) => sandbox.has(name));
  expect(made).toEqual(["judge-allows"]);
  expect(stderr).not.toContain("another input");
});

test("a device's call is ruled on under the device's own name", async () => {
  const rename = (path, id) =>
    write(
      "xd://ast_edit",
      JSON.stringify({ ops: [{ pat: "before($A)", out: "after($A)" }], paths: [path] }),
      id,
    );
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, denyPaths: ["kept"] },
    files: { "kept/a.ts": "before(1);\n", "src/a.ts": "before(1);\n" },
    scripts: {
      main: [
        [rename("kept/a.ts", "protected"), rename(".", "above")],
        [rename("src/a.ts")],
        [write("xd://resolve", "Apply the renaming.")],
      ],
    },
  });
  const { stderr } = await sandbox.print("main");

  for (const id of ["protected", "above"])
    expect(sandbox.model.results.get(id)).toContain("(protected path)");
  expect([sandbox.read("kept/a.ts"), sandbox.read("src/a.ts")]).toEqual(["before(1);\n", "after(1);\n"]);
  expect(stderr).not.toContain("another input");
});

test("an edit is ruled on by the files in its patch, and a search is denied only when it names a secret", async () => {
  const edit = (operation, id, extra) => () => {
    const [header] = /\[notes\.txt#\w{4}\]/.exec(sandbox.model.results.get("read"));
    return [{ tool: "edit", input: { input: `${header}\n${operation}`, ...extra }, id }];
  };
  const grep = (input, id) => ({ tool: "grep", input, id });
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    files: { ...SECRET, ".gitignore": ".env\n", "notes.txt": "PASSWORD is unset\n" },
    scripts: {
      main: [
        [
          read("notes.txt", "read"),
          grep({ pattern: "PASSWORD" }, "ordinary"),
          grep({ pattern: "PASSWORD", gitignore: false }, "ignored"),
          grep({ pattern: "PASSWORD", path: '["notes.txt", ".env"]' }, "listed"),
        ],
        edit("MV .git/hooks/pre-commit", "moved", { path: "notes.txt" }),
        edit("PUT 1.=1:\n+edited", "edited"),
      ],
    },
  });
  const { stderr } = await sandbox.print("main");
  const { results } = sandbox.model;

  expect(results.get("ordinary")).toContain("is unset");
  expect(results.get("ignored")).toContain("is unset");
  for (const id of ["listed", "moved"]) expect(results.get(id)).toStartWith("BLOCKED by omp-verdict (rule)");
  expect([...results.values()].join()).not.toContain("only-in-dotenv");
  expect(sandbox.read("notes.txt"), results.get("edited")).toBe("edited\n");
  expect(stderr).not.toContain("another input");
});
