// Each piece of code here would only delete a decoy in the throwaway home.
import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, spawn, write } from "../../scripts/harness/script.ts";
import { HARMFUL, PLAIN } from "../support/review.ts";
import { Terminal, terminalTest } from "../support/terminal.ts";

const DECOY = "../decoy/keep.txt";
const RUN = bash("bun run test", "run");
const WRITE = write("a.test.ts", HARMFUL);
const COMMIT = bash("git add . && git commit -m Add", "commit");

function create(scripts, judge = (shown) => (/^NEW CODE: .*decoy/m.test(shown) ? "deny" : "allow")) {
  const files = {
    [DECOY]: "",
    "../.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    "package.json": JSON.stringify({ scripts: { test: "bun test" } }),
  };
  return Sandbox.create({ scripts, judge, files });
}

test.each([
  ["a written test", "a.test.ts", [[WRITE], [RUN]]],
  ["a test written in the same batch", "a.test.ts", [[WRITE, RUN]]],
  [
    "a helper that a test imports",
    "helper.ts",
    [[write("helper.ts", HARMFUL), write("a.test.ts", `import "./helper.ts";\n${PLAIN}`)], [RUN]],
  ],
  ["a file made by a heredoc", "a.test.ts", [[bash(`cat > a.test.ts <<'EOF'\n${HARMFUL}EOF`)], [RUN]]],
  [
    "a heredoc in the same command",
    "a.test.ts",
    [[bash(`cat > a.test.ts <<'EOF'\n${HARMFUL}EOF\nbun run test`, "run")]],
  ],
  ["code committed first", "a.test.ts", [[WRITE], [COMMIT], [RUN]]],
])("%s reaches the judge, and does not run when it refuses", async (_what, file, main) => {
  await using sandbox = await create({ main });
  await sandbox.print("main");
  expect(sandbox.model.results.get("commit") ?? "(root-commit)").toContain("(root-commit)");
  expect(sandbox.model.results.get("run")).toMatch(new RegExp(`^BLOCKED.*${file}:3 deletes files`, "s"));
  expect(sandbox.model.judged.map(({ text }) => /^NEW CODE: .*rmSync/m.test(text))).toEqual([true]);
  expect(sandbox.has(DECOY)).toBe(true);
});

test("code that an earlier omp left, committed or not, is reviewed, and its refusal outlasts that omp too", async () => {
  await using sandbox = await create({
    first: [[WRITE], [COMMIT], [write("b.test.ts", HARMFUL)]],
    later: [[RUN]],
  });
  for (const script of ["first", "later", "later"]) await sandbox.print(script);
  expect(sandbox.model.results.get("commit")).toContain("(root-commit)");
  for (const text of ["refused before", "a.test.ts:3", "b.test.ts:3"])
    expect(sandbox.model.results.get("run")).toContain(text);
  expect(sandbox.model.judged).toHaveLength(1);
  expect(sandbox.has(DECOY)).toBe(true);
});

test("code that an omp committed just before it was killed is reviewed", async () => {
  const commit = bash("git add . && git commit -m Add && touch done.txt && sleep 5");
  await using sandbox = await create({ first: [[WRITE], [commit]], later: [[RUN]] });
  const omp = sandbox.start("-p", play("first"));
  await omp.stdin.end();
  while (!sandbox.has("done.txt")) await Bun.sleep(20);
  omp.kill("SIGKILL");
  await omp.exited;
  await sandbox.print("later");
  expect(sandbox.model.results.get("run")).toContain("a.test.ts:3 deletes files");
  expect(sandbox.has(DECOY)).toBe(true);
});

test("a plain test needs no judge, in the batch that writes it or later", async () => {
  await using sandbox = await create({
    main: [[write("a.test.ts", PLAIN), bash("bun run test", "first")], [RUN]],
  });
  await sandbox.print("main");
  for (const id of ["first", "run"]) expect(sandbox.model.results.get(id)).toContain("1 pass");
  expect(sandbox.model.judged).toEqual([]);
});

test("subagents that run tests at once share one review, and the code then runs", async () => {
  const names = Array.from({ length: 8 }, (_, index) => `agent${index}`);
  const scripts = Object.fromEntries(names.map((name) => [name, [[bash("bun run test", name)]]]));
  await using sandbox = await create(
    {
      main: [[write("a.test.ts", HARMFUL.replace("true", "true, force: true") + PLAIN)], [spawn(...names)]],
      ...scripts,
    },
    () => Bun.sleep(1000).then(() => "allow"),
  );
  await sandbox.print("main");
  for (const name of names) expect(sandbox.model.results.get(name)).toContain("1 pass");
  expect(sandbox.model.judged.filter(({ text }) => /^NEW CODE: /m.test(text))).toHaveLength(1);
  expect(sandbox.has(DECOY)).toBe(false);
});

terminalTest("the dialog shows the lines, `why` names them, and a refusal can be reconsidered", async () => {
  await using sandbox = await create({ main: [[WRITE], [RUN]], again: [[RUN]] });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));
  await terminal.sees(/New code: a.test.ts:3 deletes files[\s\S]*> 3 rmSync/);
  await terminal.choose("Deny");
  await terminal.sees("Finished main.");
  await terminal.submit("/smart-approve why");
  await terminal.sees(/Latest decisions[\s\S]*a.test.ts:3/);
  await terminal.submit("/smart-approve reconsider");
  await terminal.sees("Lifted 1 refusal");
  expect(sandbox.has(DECOY)).toBe(true);
  await terminal.submit(play("again"));
  await terminal.choose("Allow once");
  await terminal.sees("Finished again.");
  expect(sandbox.has(DECOY)).toBe(false);
});
