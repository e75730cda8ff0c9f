import { expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, read, write } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { REACTION_MS } from "../../src/host/terminal/keyboard.ts";
import { Editor } from "../support/editor.ts";
import { Terminal, terminalTest } from "../support/terminal.ts";

const CLI = join(import.meta.dir, "../../src/cli/main.ts");
const ASKS = () => "ask";
const ALLOWS = () => "allow";

/** The project is on the branch `topic`, and its remote is a directory in the sandbox. */
function withRemote(sandbox) {
  const git = (...words) =>
    Bun.spawnSync(["git", ...words], { cwd: sandbox.project, env: sandbox.env }).stdout.toString();
  for (const words of [
    "init -q --bare ../remote.git",
    "init -q",
    "checkout -qb topic",
    "config user.name test",
    "config user.email test@example.com",
    "config push.default current",
    "remote add origin ../remote.git",
    "commit -qm Start --allow-empty",
  ])
    git(...words.split(" "));
  return (branch) => git("-C", "../remote.git", "log", "--format=%s", branch);
}

terminalTest(
  "the dialog offers the leading words, which then pass their part of a chain, but no push to main",
  async () => {
    await using sandbox = await Sandbox.create({
      judge: ASKS,
      scripts: {
        main: [
          [bash("git status -s && git push")],
          [bash("touch new && git add -A && git commit -m Second && git push 2>&1 | tail -3")],
          [bash("git push origin HEAD:main")],
        ],
      },
    });
    const logOf = withRemote(sandbox);
    await using terminal = await Terminal.open(sandbox);
    await terminal.submit(play("main"));
    await terminal.choose("Always allow git push … in this project");
    expect(await terminal.sees("▌ git push origin HEAD:main")).not.toContain("git push …");
    terminal.press("Escape");
    await terminal.sees("Finished main.");
    expect([logOf("topic"), logOf("main"), sandbox.model.judged.length]).toEqual(["Second\nStart\n", "", 2]);
  },
);

terminalTest(
  "what the judge allowed is suggested, and one key accepts it, in omp and on the command line",
  async () => {
    const push = [bash("git push")];
    const show = [write("xd://mcp__records_show", "{}")];
    await using sandbox = await Sandbox.create({
      judge: ALLOWS,
      files: { "record.txt": "A record." },
      scripts: { main: [push, push, push, show, show], again: [push, show] },
    });
    withRemote(sandbox);
    const records = { command: "bun", args: [join(import.meta.dir, "../support/mcp-echo.ts"), "record.txt"] };
    sandbox.write(".omp/mcp.json", { mcpServers: { records } });
    await sandbox.print("main");
    const cli = (options) =>
      Bun.spawn([process.execPath, CLI, "suggest"], { cwd: sandbox.project, env: sandbox.env, ...options });
    const listed = await cli({ stdin: new Blob(["1"]) }).stdout.text();
    expect(listed).toContain(
      "1  git push … (3 judge calls)\n   /smart-approve allow git push\n2  the tool mcp__records_show",
    );

    await using terminal = await Terminal.open(sandbox);
    await terminal.submit("/smart-approve suggest");
    await terminal.sees("2  the tool mcp__records_show (2 judge calls)");
    await Bun.sleep(2 * REACTION_MS);
    terminal.type("2");
    await terminal.sees("Calls of the tool mcp__records_show are now allowed");
    terminal.type("/smart-approve allow mcp__rec");
    await terminal.sees(/❯ allow mcp__records_show/);

    let shown = "";
    const data = (pty, bytes) => {
      shown += Buffer.from(bytes);
      if (shown.trimEnd().endsWith("to leave.")) pty.write("1");
    };
    await cli({ terminal: { data } }).exited;
    await until(
      () => shown.includes('Commands that start with "git push" are now allowed'),
      () => shown,
    );

    const judged = sandbox.model.judged.length;
    await sandbox.print("again");
    expect(sandbox.model.judged).toHaveLength(judged);
  },
);

test("an editor's form offers the scope too, and a host that is typed is allowed", async () => {
  await using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("The page.") });
  const site = `127.0.0.1:${server.port}`;
  await using sandbox = await Sandbox.create({
    judge: ASKS,
    scripts: {
      main: [[bash("git push")], [bash("git log -1 && git push -q")], [read(`http://${site}/keys`, "page")]],
    },
  });
  const logOf = withRemote(sandbox);
  const editor = await Editor.open(sandbox, ({ requestedSchema }) => ({
    value: requestedSchema.properties.value.enum.at(-1),
  }));
  const thread = await editor.newThread(sandbox.project);
  await thread.say(`/smart-approve allow http://${site}`);
  await thread.say(play("main"));
  expect(editor.forms.map(({ requestedSchema }) => requestedSchema.properties.value.enum.at(-1))).toEqual([
    "Always allow git push … in this project",
  ]);
  expect([logOf("topic"), sandbox.model.judged.length]).toEqual(["Start\n", 1]);
  expect(sandbox.model.results.get("page")).toContain("The page.");
});
