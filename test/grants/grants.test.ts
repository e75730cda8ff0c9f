import { Database } from "bun:sqlite";
import { afterAll, afterEach, describe, expect, setDefaultTimeout, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { workerFaults } from "../../scripts/harness/worker-faults.ts";
import { storeDirectory, storeFile } from "../../shared/store-file.ts";
import { describe as describeCall } from "../../src/action/describe.ts";
import { actionKey } from "../../src/grants/action-key.ts";
import { GrantSet } from "../../src/grants/grant-set.ts";
import { RememberedAnswers } from "../../src/grants/grants.ts";
import { grantFor } from "../../src/grants/scope.ts";
import { readStoredGrants } from "../../src/grants/stored.ts";
import { readScope } from "../../src/grants/typed-scope.ts";
import { everyCommandAllowed } from "../../src/rules/allow.ts";
import { commandMatches } from "../../src/rules/policy.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { eventually, scratchStores } from "../support/store.ts";

setDefaultTimeout(60_000);
const faults = workerFaults();
const { open, newAgentDir, cleanUp } = scratchStores();
afterEach(cleanUp);
afterAll(faults.restore);

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const outcome = (promise) => promise.catch((error) => error.message);

function newRepository() {
  const root = fs.realpathSync(newAgentDir());
  for (const directory of [".git", "sub"]) fs.mkdirSync(join(root, directory));
  return root;
}

function actionOf(command, cwd, workspace = new Workspace()) {
  const call = typeof command === "string" ? { tool: "bash", input: { command } } : command;
  return describeCall({ ...call, cwd }, workspace);
}

function omp(agentDir) {
  const opened = open(agentDir);
  return { ...opened, grants: new RememberedAnswers(opened.store) };
}

describe("an action's key", () => {
  const keyOf = async (...parts) => actionKey(await actionOf(...parts));

  test("differs with the tool, the input, the directory and the repository", async () => {
    const root = newRepository();
    const keys = await Promise.all([
      keyOf("make deploy", root),
      keyOf("make deploy-all", root),
      keyOf("make deploy", join(root, "sub")),
      keyOf("make deploy", newRepository()),
      keyOf({ tool: "bash", input: { command: "make deploy", env: { STAGE: "live" } } }, root),
      keyOf({ tool: "mcp__run", input: { command: "make deploy" } }, root),
    ]);
    expect(new Set(keys).size).toBe(keys.length);
  });

  test("is the same in a worktree, and follows the script that it runs", async () => {
    const root = newRepository();
    const worktree = fs.realpathSync(newAgentDir());
    await Bun.write(join(root, ".git/worktrees/w/commondir"), "../..\n");
    await Bun.write(join(worktree, ".git"), `gitdir: ${root}/.git/worktrees/w\n`);
    for (const checkout of [root, worktree]) await Bun.write(join(checkout, "run.sh"), "echo one\n");
    const key = await keyOf("bash run.sh", root);
    expect(await keyOf("bash run.sh", worktree)).toBe(key);
    await Bun.write(join(root, "run.sh"), "echo two\n");
    expect(await keyOf("bash run.sh", root)).not.toBe(key);
  });

  test("changes while the script is about to be rewritten", async () => {
    const root = newRepository();
    await Bun.write(join(root, "run.sh"), "echo one\n");
    const workspace = new Workspace();
    const key = await keyOf("bash run.sh", root, workspace);
    const write = { tool: "write", input: { path: "run.sh", content: "echo two\n" } };
    workspace.ledger.begin("write", await actionOf(write, root, workspace));
    expect(await keyOf("bash run.sh", root, workspace)).not.toBe(key);
  });

  test("changes when a link that it writes through is pointed elsewhere", async () => {
    const root = newRepository();
    const keys = [];
    for (const target of [newAgentDir(), newAgentDir()]) {
      fs.rmSync(join(root, "out"), { force: true });
      fs.symlinkSync(target, join(root, "out"));
      keys.push(await keyOf("echo hi > out/file", root));
    }
    expect(keys[0]).not.toBe(keys[1]);
  });

  test("depends on the input's values, and not on the order of its keys", async () => {
    const action = await actionOf({ tool: "custom", input: {} }, newRepository());
    const key = (input) => actionKey({ ...action, call: { ...action.call, input } });
    const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (input) => {
      expect(key({ input: Object.fromEntries(Object.entries(input).reverse()) })).toBe(key({ input }));
      expect(key({ ...input, "one more, longer than the others": 1 })).not.toBe(key(input));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("a grant for one action", () => {
  test("for the session applies at once, touches no disk, and ends with the session", async () => {
    const { grants, agentDir } = omp();
    const root = newRepository();
    const action = await actionOf("make deploy", root);
    const heard = [];
    grants.onGrant(() => heard.push(grants.covering(action)));
    expect(grants.covering(action)).toBeUndefined();
    void grants.remember(action, "session");
    expect(heard).toEqual(["you allowed this action for this session"]);
    expect(grants.covering(await actionOf("make deploy all", root))).toBeUndefined();
    grants.forgetSession();
    expect([grants.covering(action), fs.readdirSync(agentDir)]).toEqual([undefined, []]);
  });

  test("that lasts reaches another omp, and so does its revocation; its secret is never stored", async () => {
    const one = omp();
    const two = omp(one.agentDir);
    await two.store.refresh();
    const heard = new Promise((resolve) => two.grants.onGrant(resolve));
    const root = newRepository();
    const action = await actionOf(`deploy ${TOKEN}`, root);
    await one.grants.remember(action, "always");
    expect(one.grants.covering(action)).toContain("always");
    await eventually(() => two.grants.covering(action));
    await heard;

    const [listed] = two.grants.list(root);
    expect(listed).toMatchObject({
      scope: "always",
      label: expect.stringContaining("bash: deploy <redacted:gh#"),
    });
    // Read by another process: closing the file in this one would release SQLite's locks.
    expect(await Bun.$`grep -rl ${TOKEN} ${one.agentDir}`.nothrow().text()).toBe("");
    expect(await two.grants.revoke("all", newRepository())).toEqual([]);
    expect(await two.grants.revoke(listed.id, root)).toEqual([listed]);
    expect(two.grants.covering(action)).toBeUndefined();
    await eventually(() => !one.grants.covering(action));
  });

  test("that lasts does not apply while the store is down", async () => {
    const { grants, store } = omp();
    const action = await actionOf("make deploy", newRepository());
    await grants.remember(action, "always");
    const whileDown = [];
    store.actor.onChange((state) => state === "down" && whileDown.push(grants.covering(action)));
    faults.kill("store");
    await eventually(() => whileDown.length > 0 && grants.covering(action));
    expect(whileDown).toEqual([undefined]);
  });

  test("that cannot be saved holds for the session, and nothing claims otherwise", async () => {
    const { grants, agentDir } = omp();
    fs.writeFileSync(storeDirectory(agentDir), "in the way");
    const root = newRepository();
    const action = await actionOf("make deploy", root);
    expect(await outcome(grants.remember(action, "always"))).toContain("for this session only");
    expect(grants.covering(action)).toContain("session");
    expect(await outcome(grants.allow({ kind: "command", text: "make" }, root))).toContain(
      "could not be saved",
    );
    expect(await outcome(grants.revoke("all", root))).toContain("No lasting grant was revoked");
    expect(grants.covering(action)).toBeUndefined();
  });
});

describe("a grant for leading words", () => {
  test("covers a string only if it covers every command in it, in its own repository", async () => {
    const { grants } = omp();
    const root = newRepository();
    for (const words of [" terraform   plan ", "kubectl get *", "./deploy.sh", "python3 -m pytest"])
      await grants.allow(await readScope(words, root, []), root);
    const covered = async (command, cwd = root) =>
      grants.covering(await actionOf(command, cwd)) !== undefined;
    for (const command of [
      "./deploy.sh now",
      "python3 -m pytest -q",
      "terraform plan",
      "terraform plan -out x && kubectl get pods",
    ]) {
      expect([command, await covered(command)]).toEqual([command, true]);
    }
    for (const command of [
      "terraform apply",
      "terraform planet",
      "./terraform plan",
      "PATH=/opt terraform plan",
      "terraform plan; terraform apply",
      "terraform plan $(terraform apply)",
      "terraform plan > /opt/plan",
      "echo terraform plan",
      "terraform plan &&",
    ]) {
      expect([command, await covered(command)]).toEqual([command, false]);
    }
    expect(await covered("terraform plan", newRepository())).toBe(false);
  });

  test.each([
    ["", "plain name"],
    ["*", "plain name"],
    ['git commit -m "x y"', "quotes"],
    ["timeout 5 make", "Allow instead: make"],
    ["/usr/bin/make all", "Allow instead: make all"],
    ["CI=1 make", "plain name"],
    ["make && make install", "shell syntax"],
    [`deploy ${TOKEN}`, "secret"],
    ...[
      "bash",
      "/bin/sh",
      "bash -c",
      "python3",
      "python3 *",
      "node -e",
      "env",
      "sudo",
      "xargs",
      "timeout",
    ].map((words) => [words, "would allow anything"]),
  ])("%p is refused", async (words, reason) => {
    expect(await outcome(readScope(words, "/r", []))).toContain(reason);
  });

  test("is found through the index exactly when a policy rule would match", async () => {
    const root = newRepository();
    const words = (choices, maxLength) => fc.array(fc.constantFrom(...choices), { maxLength });
    const line = (rest) =>
      fc.tuple(fc.constantFrom("tool", "other"), rest).map((parts) => parts.flat().join(" "));
    const rules = fc.array(line(words(["a", "b", "-x", "a*"], 2)), { maxLength: 6 });
    const property = fc.property(rules, line(words(["a", "b", "ab", "-x"], 3)), async (all, command) => {
      const action = await actionOf(command, root);
      const set = new GrantSet(
        "always",
        all.map((text) => grantFor({ kind: "command", text }, root)),
      );
      const expected = everyCommandAllowed(action, (one) =>
        all.some((leading) => commandMatches(leading, one)),
      );
      expect(set.covering(action) !== undefined).toBe(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("the command line", () => {
  const filesIn = (directory) => fs.readdirSync(directory, { recursive: true }).sort();

  test("sees lasting grants and creates no file, whether or not an omp is running", async () => {
    const { grants, agentDir } = omp();
    const action = await actionOf("make deploy", newRepository());
    expect([readStoredGrants(agentDir).covering(action), filesIn(agentDir)]).toEqual([undefined, []]);
    await grants.remember(action, "always");

    const closed = newAgentDir();
    fs.mkdirSync(storeDirectory(closed));
    const database = new Database(storeFile(agentDir));
    database.run("PRAGMA wal_checkpoint(FULL)");
    database.close();
    await Bun.spawn(["cp", storeFile(agentDir), storeFile(closed)]).exited;
    await grants.allow({ kind: "command", text: "terraform plan" }, action.layout.repository);

    for (const [directory, count] of [
      [agentDir, 2],
      [closed, 1],
    ]) {
      const before = filesIn(directory);
      const stored = readStoredGrants(directory);
      expect([stored.covering(action), stored.all().length]).toEqual([expect.any(String), count]);
      expect(filesIn(directory)).toEqual(before);
    }
  });

  test("is told the cause when the store is corrupt, and leaves it alone", async () => {
    const agentDir = newAgentDir();
    await Bun.write(storeFile(agentDir), "no database ".repeat(100));
    expect(() => readStoredGrants(agentDir)).toThrow("not a database");
    expect(filesIn(storeDirectory(agentDir))).toEqual(["store.db"]);
  });
});
