import { expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { play, spawn } from "../../scripts/harness/script.ts";
import { Editor } from "../support/editor.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

/** Before each request to a model it does what the Cursor provider does on a delete frame, with omp's own handler. */
const CURSOR = `export default (pi) => pi.on("session_start", (_event, { sessionManager }) => {
  const { kind, session: { agent } } = pi.pi.AgentRegistry.global().list()
    .find(({ session }) => session?.sessionManager === sessionManager);
  const stream = agent.streamFn;
  agent.streamFn = async (model, context, options) => {
    await options.cursorExecHandlers.delete({ path: kind + ".txt", toolCallId: crypto.randomUUID() });
    return stream(model, context, options);
  };
});`;
const FILES = { "main.txt": "text", "sub.txt": "text", "../.omp/agent/extensions/cursor.ts": CURSOR };
const left = (sandbox, directory = ".") =>
  ["main.txt", "sub.txt"].filter((name) => sandbox.has(join(directory, name)));

test("the Cursor provider deletes nothing while the gate is on, and the user's settings stay as they are", async () => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    files: FILES,
    ompSettings: { tools: { approval: { glob: "deny", delete: "allow" } } },
    scripts: { main: [[spawn("child")]], child: [[{ tool: "glob", input: { path: "*" }, id: "glob" }]] },
  });
  const settings = () => Bun.YAML.parse(sandbox.read(join(sandbox.agentDir, "config.yml"))).tools;
  await sandbox.print("main");
  expect(left(sandbox)).toEqual(["main.txt", "sub.txt"]);
  expect(sandbox.model.results.get("glob")).toContain("blocked by user policy");
  expect(settings()).toEqual({ approval: { glob: "deny", delete: "allow" } });

  await sandbox.print("main", "--no-auto-mode");
  expect(left(sandbox)).toEqual([]);
});

test("in an editor that holds for every thread, and follows each one's switch", async () => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    files: { ...FILES, "../second/main.txt": "text", "../second/sub.txt": "text" },
    scripts: { main: [[spawn("child")]] },
  });
  const editor = await Editor.open(sandbox);
  const first = await editor.newThread(sandbox.project);
  const second = await editor.newThread(join(sandbox.home, "second"));
  await second.say("/automode off");
  await second.say("/automode on");
  await first.say("/automode off");
  for (const thread of [first, second]) await thread.say(play("main"));

  expect([left(sandbox), left(sandbox, "../second")]).toEqual([[], ["main.txt", "sub.txt"]]);
});
