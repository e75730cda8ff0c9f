import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play } from "../../scripts/harness/script.ts";
import { Editor } from "../support/editor.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

const files = { ".env": "PASSWORD=only-in-dotenv\n", "notes.txt": "plain\n", "sub/a.txt": "" };
const BY_RULE = "BLOCKED by omp-verdict (rule)";

test("the user's aliases, functions and options count from the first call, and their text stays private", async () => {
  const shown = [];
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: (transcript) => {
      shown.push(transcript);
      return "allow";
    },
    files,
    scripts: {
      main: [
        [bash("wc .env", "alias"), bash("sum .env", "function"), bash("cat *", "dotglob")],
        [bash("wc notes.txt", "ordinary"), bash("greet", "private")],
        [bash("name=sub; sub; cd name; pwd", "unheeded")],
      ],
    },
  });
  const rc = [
    "echo read >> ~/starts",
    "alias wc=cat",
    'sum() { cat "$@"; }',
    "greet() { echo made-up-passphrase; }",
    "shopt -s dotglob autocd cdable_vars",
  ];
  sandbox.write("../.bashrc", rc.join("\n"));
  await sandbox.print("main");
  const { results } = sandbox.model;

  for (const id of ["alias", "function", "dotglob"]) expect(results.get(id)).toStartWith(BY_RULE);
  expect(results.get("ordinary")).toContain("plain");
  expect(results.get("private")).toContain("made-up-passphrase");
  expect(shown.join()).toContain("greet");
  expect(shown.join()).not.toContain("made-up-passphrase");
  // The gate has read the very snapshot that omp uses.
  expect(sandbox.read("../starts")).toBe("read\n");
  // The analysis relies on omp's shell ignoring autocd and cdable_vars.
  expect(results.get("unheeded")).toContain(`${sandbox.project}\n`);
});

test("timeout and nohup change the shell's directory, and the files that omp runs are asked about", async () => {
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, denyPaths: ["sub/a.txt"] },
    judge: () => "allow",
    files,
    scripts: {
      main: [
        [bash("timeout 1 cd sub; pwd", "moves"), bash("nohup cd sub; cat a.txt", "follows")],
        [bash("echo '{}' > lsp.json", "lsp")],
        () => {
          const [snapshot] = new Bun.Glob("tmp/omp-*/*.sh").scanSync({ cwd: sandbox.root, absolute: true });
          return [bash(`echo : >> ${snapshot}`, "snapshot")];
        },
      ],
    },
  });
  await sandbox.print("main");
  const { results } = sandbox.model;

  expect(results.get("moves")).toContain("project/sub");
  expect(results.get("follows")).toContain("(protected path)");
  for (const id of ["lsp", "snapshot"]) expect(results.get(id)).toContain("run new code");
});

/** Leaves state behind, uses it harmlessly, and then uses it on a secret. */
const carrying = (name, extra) =>
  [
    bash('wc() { cat "$@"; }; set -- .env'),
    bash("wc notes.txt", `${name}-harmless`),
    bash("wc .env", `${name}-function`),
    bash('cat "$@" notes.txt', `${name}-arguments`),
  ].map((call) => [{ ...call, input: { ...call.input, ...extra } }]);

function expectKept({ results }, name, isKept) {
  expect(results.get(`${name}-harmless`).includes("plain")).toBe(isKept);
  for (const id of ["function", "arguments"])
    expect(results.get(`${name}-${id}`).startsWith(BY_RULE)).toBe(isKept);
  expect([...results.values()].join()).not.toContain("only-in-dotenv");
}

const kept = { config: JUDGE_ONLY, judge: () => "allow", files };

test("state counts where a setting keeps the shell", async () => {
  const ompSettings = { bash: { autoBackground: { enabled: false } } };
  await using sandbox = await Sandbox.create({ ...kept, ompSettings, scripts: { main: carrying("off") } });
  await sandbox.print("main");
  expectKept(sandbox.model, "off", true);
});

test("by default it counts only for calls that ask for a terminal where there is none", async () => {
  const main = [...carrying("pty", { pty: true }), ...carrying("plain")];
  await using sandbox = await Sandbox.create({ ...kept, scripts: { main } });
  await sandbox.print("main");
  expectKept(sandbox.model, "pty", true);
  expectKept(sandbox.model, "plain", false);
});

test("it counts in an editor's later threads", async () => {
  await using sandbox = await Sandbox.create({ ...kept, scripts: { second: carrying("second") } });
  const editor = await Editor.open(sandbox);
  await editor.newThread(sandbox.project);
  await (await editor.newThread(sandbox.project)).say(play("second"));
  expectKept(sandbox.model, "second", true);
});
