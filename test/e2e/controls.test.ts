import { expect } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play, spawn } from "../../scripts/harness/script.ts";
import { until } from "../../scripts/harness/until.ts";
import { JUDGE_ONLY } from "../support/omp.ts";
import { isRunning, Terminal, terminalTest as test } from "../support/terminal.ts";

/** ctrl+shift+a, in the kitty keyboard protocol. */
const SHORTCUT = "\x1b[97;6u";

test("the switch, the shortcut and the commands work, and the footer outlasts /new", async () => {
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["forbidden"] },
    judge: () => "deny",
    scripts: {
      off: [[bash("touch forbidden-off")]],
      on: [[bash("touch forbidden-on"), bash("mkdir granted")]],
    },
  });
  await using terminal = await Terminal.open(sandbox);
  const answers = async (command: string, answer: string | RegExp) => {
    await terminal.submit(command);
    return terminal.sees(answer);
  };

  await answers("/automode OFF", /Auto mode is now off[\s\S]*auto mode off/);
  await answers(play("off"), "Finished off.");
  terminal.type(SHORTCUT);
  await terminal.sees("auto mode on");
  await answers("/automode on", "Auto mode is already on.");
  await answers("/automode maybe", "is neither on nor off");
  await answers("/smart-approve allow bash", "would allow anything");
  await answers("/smart-approve allow mkdir", "are now allowed");
  await answers(play("on"), "Finished on.");
  expect(["forbidden-off", "forbidden-on", "granted"].filter((name) => sandbox.has(name))).toEqual([
    "forbidden-off",
    "granted",
  ]);

  await answers("/smart-approve why", /allow \(grant, Main, .*\) bash mkdir granted/);
  await answers("/smart-approve status", "Settled locally: 100% of 2 calls");
  await answers("/smart-approve check git push --force", /floor/);
  await answers("/verdict-status", /Judge +@adjudicator, within 20000 ms/);
  await answers("/new", /New session[\s\S]*auto mode on/i);
  terminal.type("/smart-approve restart ");
  await terminal.sees("restart judge");
});

test("a judge is chosen in one step, checked, shown in the status, and can be done without", async () => {
  await using sandbox = await Sandbox.create({
    judge: () => "allow",
    files: { ".omp/verdict.yaml": "rules:\n  - { command: terraform, verdict: ask }\n" },
    scripts: { first: [[bash("touch ../first")]], second: [[bash("touch ../second")]] },
  });
  await using terminal = await Terminal.open(sandbox);
  const answers = async (command: string, answer: string | RegExp) => {
    await terminal.submit(command);
    return terminal.sees(answer);
  };

  await answers("/smart-approve help", /smart-approve undo.*automode.*verdict-judge.*verdict-tier1/s);
  await answers("/verdict-role mock/main", /Use:\s+\/verdict-judge\s+mock\/main/);
  await answers("/verdict-judge nowhere/zzz", /nothing\s+changed.*verdict-judge mock\/judge/s);
  terminal.type("/verdict-judge second");
  await terminal.sees(/❯ mock\/second-judge/);
  terminal.press("Tab");
  await terminal.sees("╰─ /verdict-judge mock/second-judge");
  terminal.press("Enter");
  await terminal.sees(/Saved.\s+Judge: mock\/second-judge/);
  await answers(play("first"), "Finished first.");
  await answers(
    "/smart-approve status",
    /Judge: mock\/second-judge\s+Policy files: .omp\/verdict.yaml \(1 rule\).*Worker/s,
  );
  await answers("/verdict-judge none", "nothing is sent");
  await answers(play("second"), /no\W+judge/);
  await terminal.choose("Allow once");
  await terminal.sees("Finished second.");
  expect(sandbox.has("../second")).toBe(true);
  expect(sandbox.model.judged.map(({ model }) => model)).toEqual(["second-judge"]);
});

test("a setter takes effect in a running subagent, and the user's own edit can be kept", async () => {
  const [isSet, isEdited] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["forbidden"] },
    judge: () => "allow",
    ompSettings: {
      modelRoles: { default: "mock/main", adjudicator: "mock/judge", reviewer: "mock/second-judge" },
    },
    scripts: {
      main: [[spawn("child")]],
      child: [
        [bash("touch before")],
        () => isSet.promise.then(() => [bash("touch after")]),
        () => isEdited.promise.then(() => [bash("touch forbidden-first", "undecided")]),
        [bash("touch forbidden-second")],
      ],
    },
  });
  await using terminal = await Terminal.open(sandbox);
  await terminal.submit(play("main"));
  await until(() => sandbox.has("before"));
  await terminal.submit("/verdict-role reviewer");
  await terminal.sees("The judge's role is @reviewer.");
  isSet.resolve();
  await until(() => sandbox.has("after"));
  expect(sandbox.model.judged.slice(-2).map(({ model }) => model)).toEqual(["judge", "second-judge"]);

  sandbox.write(sandbox.configFile, JUDGE_ONLY);
  isEdited.resolve();
  await terminal.sees("Was it you?");
  terminal.press("Enter");
  await until(() => sandbox.model.results.has("undecided"));
  await terminal.sees(/has not said whether.*Was it you\?/s);
  await terminal.choose("Keep: this change is mine");
  await terminal.sees("Finished main.");
  expect([sandbox.has("forbidden-first"), sandbox.has("forbidden-second")]).toEqual([false, true]);
  expect(JSON.parse(sandbox.read(sandbox.configFile))).toEqual(JUDGE_ONLY);
});

/** An extension whose command ends the judge's thread without the gate's knowing. */
const KILLER = `
  const threads = new Map();
  globalThis.Worker = class extends Worker {
    constructor(entry, options) {
      super(entry, options);
      threads.set(options?.name, this);
    }
  };
  export default (pi) => pi.registerCommand("kill-judge", { handler: async () => void threads.get("judge").terminate() });`;

test("a worker killed in mid-call gives a closed verdict, restarts and shows in the status; omp leaves no process", async () => {
  await using sandbox = await Sandbox.create({
    judge: (transcript) => (transcript.includes("second") ? "allow" : new Promise(() => {})),
    files: { "killer.ts": KILLER },
    scripts: { main: [[bash("touch ../first", "first")]], again: [[bash("touch ../second")]] },
  });
  await using terminal = await Terminal.open(sandbox, { args: ["--extension", "./killer.ts"] });
  await terminal.submit(play("main"));
  await until(() => sandbox.model.judged.length > 0);
  await terminal.submit("/kill-judge");
  await terminal.sees(/judge worker died/);
  await terminal.choose("Deny");
  await terminal.sees("Finished main.");
  await terminal.loses("judge down");
  await terminal.submit(play("again"));
  await terminal.sees("Finished again.");
  expect([sandbox.has("../first"), sandbox.has("../second")]).toEqual([false, true]);

  await terminal.submit("/smart-approve status");
  expect(await terminal.sees(/judge +up +\S+ +1 /)).toContain("judge's last error: its thread ended");

  const children =
    Bun.spawnSync(["pgrep", "-P", `${terminal.pid}`])
      .stdout.toString()
      .match(/\d+/g) ?? [];
  expect(children).not.toEqual([]);
  terminal.press("C-d");
  await until(() => ![terminal.pid, ...children.map(Number)].some(isRunning), undefined, 10_000);
});

test("the commands see an edit to the config that no call has met yet", async () => {
  await using sandbox = await Sandbox.create({ config: JUDGE_ONLY, scripts: {} });
  await using terminal = await Terminal.open(sandbox);
  sandbox.write(sandbox.configFile, "{ not json");
  await terminal.submit("/verdict-status");
  await terminal.sees("! The config is broken");
  sandbox.write(sandbox.configFile, { ...JUDGE_ONLY, deny: ["forbidden"] });
  await terminal.submit("/smart-approve check touch forbidden");
  await terminal.sees("deny (user-rule)");
});
