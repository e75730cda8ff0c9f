import { expect } from "bun:test";
import { isOmpAtLeast } from "../../scripts/harness/omp.ts";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, spawn, write } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { JUDGE_ONLY, judgeByName } from "../support/omp.ts";
import { Terminal, terminalTest as test } from "../support/terminal.ts";

const HANDLER_TIMEOUT_MS = 1500;

test("two subagents ask in order: typing and Enter deny, and Allow once runs after omp's own timeout", async () => {
  const firstIsShown = Promise.withResolvers<void>();
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: judgeByName,
    ompSettings: { extensionHandlers: { toolCallTimeoutMs: HANDLER_TIMEOUT_MS } },
    scripts: {
      main: [[spawn("first", "second")]],
      first: [[bash("touch first-judge-asks", "first")]],
      second: [() => firstIsShown.promise.then(() => [bash("touch second-judge-asks")])],
    },
  });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));

  await terminal.sees("Allow bash for agent first?");
  firstIsShown.resolve();
  const screen = await terminal.sees(/1 more ask waits behind it[\s\S]*2 asks waiting/);
  const secondIsDue = Date.now() + HANDLER_TIMEOUT_MS;
  expect(screen).toContain("▌ touch first-judge-asks");
  // In omp's selector each j would move down, to the third choice.
  terminal.type("just adjust 3");
  terminal.press("Enter");

  await terminal.sees("Allow bash for agent second?");
  await until(() => Date.now() > secondIsDue);
  await terminal.choose("Allow once");
  await terminal.sees("Finished main.");
  expect([sandbox.has("first-judge-asks"), sandbox.has("second-judge-asks")]).toEqual([false, true]);
  expect(sandbox.model.results.get("first")).toContain("(user declined)");
});

test("identical asks share a dialog, a lasting grant outlives omp, and a note reaches the agent", async () => {
  const shared = [[bash("echo judge-asks >> log")]];
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: judgeByName,
    scripts: { main: [[spawn("one", "two")], [bash("touch judge-asks", "noted")]], one: shared, two: shared },
  });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));
  await terminal.sees("2 agents wait on this");
  await terminal.choose("Always allow in this project");

  await terminal.sees("Allow bash for agent Main?");
  await terminal.choose("Deny and tell the agent why");
  await terminal.sees("Tell the agent why:");
  terminal.type("just use jq");
  terminal.press("Enter");
  await terminal.sees("Finished main.");
  expect(sandbox.model.results.get("noted")).toContain("just use jq");

  await sandbox.print("one");
  expect(sandbox.read("log")).toBe("judge-asks\n".repeat(3));

  await terminal.submit("/smart-approve grants");
  await terminal.sees(/always +bash: echo judge-asks >> log/);
  await terminal.submit("/smart-approve revoke all");
  await terminal.sees("Revoked 1 grant");
});

test("on a small terminal a long action is paged and escaped, and typing filters nothing; an unanswered ask closes", async () => {
  const filler = Array.from({ length: 5 }, (_, index) => `echo ${index}`).join("\n");
  await using sandbox: Sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: judgeByName,
    scripts: {
      main: [
        [bash(`echo '\x1b[2K\u202e'\n${filler}\ntouch judge-asks`, "long")],
        () => {
          sandbox.write(sandbox.configFile, { ...JUDGE_ONLY, askTimeoutMs: 1000 });
          return [bash("touch late-judge-asks", "late")];
        },
      ],
    },
  });
  await using terminal = await Terminal.open(sandbox, { rows: 16 });
  await terminal.submit(play("main"));
  expect(await terminal.sees("Page 1 of 3")).toContain("▌ echo '\\x1b[2K\\u{202e}'");
  terminal.press("Right");
  await terminal.sees("Page 2 of 3");
  terminal.press("Right");
  await terminal.sees("▌ touch judge-asks");
  terminal.type("allow once");
  terminal.press("Enter");

  expect(await terminal.sees("Finished main.")).not.toMatch(/Allow once|waiting/);
  expect([sandbox.has("judge-asks"), sandbox.has("late-judge-asks")]).toEqual([false, false]);
  expect(sandbox.model.results.get("long")).toContain("(user declined)");
  expect(sandbox.model.results.get("late")).toContain("nobody answered in time");
});

test("a call that is cancelled while the judge thinks opens no dialog", async () => {
  const verdict = Promise.withResolvers<"ask">();
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => verdict.promise,
    scripts: { main: [[bash("touch cancelled")]] },
  });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));
  await until(() => sandbox.model.judged.length > 0);
  terminal.press("Escape");
  await terminal.loses("Working…");
  verdict.resolve("ask");

  await terminal.submit("/smart-approve why");
  expect(await terminal.sees("the call was cancelled")).not.toContain("Allow once");
  expect(sandbox.has("cancelled")).toBe(false);
});

test("an allow counts only when it is meant, and after the end of the action has been shown", async () => {
  const filler = Array.from({ length: 25 }, (_, index) => `echo ${index}`).join("\n");
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: judgeByName,
    scripts: { main: [[bash(`${filler}\ntouch judge-asks`)]] },
  });
  await using terminal = await Terminal.open(sandbox, { rows: 24 });
  await terminal.submit(play("main"));
  await terminal.sees("Page 1 of 4");

  // As when picking a slash command from the editor's popup.
  terminal.press("/", "Down", "Down", "Enter");
  await terminal.sees(/Page 1 of 4[\s\S]*❯ Deny\s[\s\S]*meant for the editor/);
  await terminal.choose("Allow once");
  await terminal.sees(/▌ touch judge-asks[\s\S]*❯ Deny\s[\s\S]*You had not seen how this ends/);
  expect(sandbox.has("judge-asks")).toBe(false);

  terminal.resize(80, 50);
  await terminal.sees(/▌ echo 0[\s\S]*▌ touch judge-asks/);
  await terminal.choose("Allow once");
  await terminal.sees("Finished main.");
  expect(sandbox.has("judge-asks")).toBe(true);
});

test.each([
  ["on", true],
  ["off", false],
])("with omp's ask.notify %s, a dialog alerts the terminal: %p", async (notify, rings) => {
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: judgeByName,
    ompSettings: { ask: { notify }, completion: { notify: "off" } },
    scripts: { main: [[bash("touch judge-asks")]] },
  });
  await using terminal = await Terminal.open(sandbox);
  expect(terminal.hasRung()).toBe(false);
  await terminal.submit(play("main"));
  await terminal.sees("Allow once");
  expect(terminal.hasRung()).toBe(rings);
});

test("a cancelled subagent's dialog closes, and the next one opens", async () => {
  const [firstIsShown, bothWait] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const cancel = isOmpAtLeast("18.3.0")
    ? write("proc://doomed/kill", "")
    : { tool: "hub", input: { op: "cancel", ids: ["doomed"] } };
  await using sandbox = await Sandbox.create({
    config: JUDGE_ONLY,
    judge: (transcript) => (transcript.includes("judge-asks") ? "ask" : "allow"),
    ompSettings: { async: { enabled: true } },
    scripts: {
      main: [[spawn("doomed", "spared")], () => bothWait.promise.then(() => [cancel])],
      doomed: [[bash("touch doomed-judge-asks")]],
      spared: [() => firstIsShown.promise.then(() => [bash("touch spared-judge-asks")])],
    },
  });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));
  await terminal.sees("Allow bash for agent doomed?");
  firstIsShown.resolve();
  await terminal.sees("2 asks waiting");
  bothWait.resolve();

  await terminal.sees(/Allow bash for agent spared\?[\s\S]*1 ask waiting/);
  await terminal.choose("Allow once");
  await until(() => sandbox.has("spared-judge-asks"));
  await terminal.loses("ask waiting");
  expect(sandbox.has("doomed-judge-asks")).toBe(false);
});

test("a judge's outage reads as no refusal, and shows in the footer until it is over", async () => {
  let isDown = true;
  await using sandbox = await Sandbox.create({
    config: { semanticAdjudication: { ...JUDGE_ONLY.semanticAdjudication, tier2TimeoutMs: 1000 } },
    judge: () => (isDown ? new Promise(() => {}) : "allow"),
    scripts: { main: [1, 2, 3].map((step) => [bash(`touch step-${step}`)]) },
  });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));
  for (const step of [1, 2, 3]) {
    const screen = await terminal.sees(`▌ touch step-${step}`);
    expect(screen).toMatch(/Why: judge unavailable[\s\S]*Nothing objected to this call/);
    await terminal.choose("Allow once");
  }
  await terminal.sees("auto mode on · judge unavailable");
  isDown = false;
  await terminal.loses("· judge unavailable");
});
