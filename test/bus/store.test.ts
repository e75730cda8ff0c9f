import { Database } from "bun:sqlite";
import { afterAll, afterEach, describe, expect, setDefaultTimeout, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { workerFaults } from "../../scripts/harness/worker-faults.ts";
import { storeDirectory, storeFile } from "../../shared/store-file.ts";
import { auditRecords, eventually, scratchStores } from "../support/store.ts";

setDefaultTimeout(60_000);
const faults = workerFaults();
const { open, newAgentDir, cleanUp } = scratchStores();
afterEach(cleanUp);
afterAll(faults.restore);

const STORE_USER = join(import.meta.dir, "fixtures/store-user.ts");
const grant = (key) => ({ key, repository: "/r", label: key, leadingWords: null, createdAt: 1 });
const entry = (id, input = {}, sessionId = "session") => ({
  id,
  sessionId,
  json: JSON.stringify({ id, tool: "bash", input }),
  redact: true,
});
const outcome = (promise) => promise.catch((error) => error.message);
const loggedIds = (agentDir) => auditRecords(agentDir).map(({ id }) => id);
const modeOf = (path) => fs.statSync(path).mode & 0o777;

/** A store that holds one grant, and that no process has open. */
async function closedStore() {
  const agentDir = newAgentDir();
  await Bun.spawn([process.execPath, STORE_USER, agentDir, "old", "1"]).exited;
  const database = new Database(storeFile(agentDir));
  database.run("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
  return agentDir;
}

describe("the database", () => {
  test("is not created until it is needed, and then only the user can read it", async () => {
    const { store, agentDir } = open();
    await store.flush();
    expect(fs.readdirSync(agentDir)).toEqual([]);
    await store.keep(grant("a"));
    expect(modeOf(storeDirectory(agentDir))).toBe(0o700);
    for (const suffix of ["", "-wal", "-shm"]) expect(modeOf(storeFile(agentDir) + suffix)).toBe(0o600);
  });

  test("shares grants, revocations and accepted files", async () => {
    const one = open();
    const two = open(one.agentDir);
    expect(await two.store.accepted("/config")).toBeUndefined();
    await one.store.keep(grant("a"));
    await one.store.keep(grant("a"));
    expect(one.keys()).toEqual(["a"]);
    await eventually(() => two.keys().length === 1);
    await two.store.revoke(["a"]);
    await eventually(() => one.keys().length === 0);

    for (const text of ["\uFEFF{\r\n\0'é'}", "", null]) {
      await one.store.accept("/config", text);
      expect(await two.store.accepted("/config")).toEqual({ text });
    }
  });

  test("loses nothing when four processes create and write it together", async () => {
    const agentDir = newAgentDir();
    const runs = await Promise.all(
      [..."abcd"].map((name) =>
        Bun.spawn([process.execPath, STORE_USER, agentDir, name, "20"]).stdout.json(),
      ),
    );
    const kept = runs.flatMap((run) => run.kept).sort();
    expect(kept).toHaveLength(80);
    const { store, keys } = open(agentDir);
    await store.refresh();
    expect(keys().sort()).toEqual(kept);
    expect(loggedIds(agentDir).sort()).toEqual(kept);
  });

  test("with a newer schema is refused and left as it is", async () => {
    const agentDir = await closedStore();
    const database = new Database(storeFile(agentDir));
    database.run("PRAGMA user_version = 99");
    database.close();
    const before = fs.readFileSync(storeFile(agentDir));
    const { store, warnings, keys } = open(agentDir);
    expect(await outcome(store.keep(grant("a")))).toContain("newer omp-verdict");
    expect(keys()).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("update the plugin")]);
    expect(fs.readFileSync(storeFile(agentDir))).toEqual(before);
  });

  test.each([
    ["header", 0],
    ["tables", 4096],
  ])("with damaged %s is set aside whole, and replaced", async (_part, offset) => {
    const agentDir = await closedStore();
    const damaged = fs.readFileSync(storeFile(agentDir)).fill(0xab, offset);
    fs.writeFileSync(storeFile(agentDir), damaged);
    const { store, warnings, keys } = open(agentDir);
    await store.keep(grant("a"));
    expect(keys()).toEqual(["a"]);
    expect(warnings).toHaveLength(1);
    expect(fs.readFileSync(/moved to (.*) and/.exec(warnings[0])[1])).toEqual(damaged);
  });

  test("that is removed while in use takes its grants with it", async () => {
    const { store, agentDir, keys } = open();
    await store.keep(grant("a"));
    fs.rmSync(storeDirectory(agentDir), { recursive: true });
    await store.keep(grant("b"));
    expect(keys()).toEqual(["b"]);
  });

  test("that is locked warns once, keeps its grants in force, and recovers", async () => {
    const { store, agentDir, warnings, keys } = open();
    await store.keep(grant("a"));
    const rival = new Database(storeFile(agentDir));
    rival.run("BEGIN IMMEDIATE");
    expect(await outcome(store.keep(grant("b")))).toContain("locked");
    expect(await outcome(store.accept("/config", ""))).toContain("locked");
    expect(keys()).toEqual(["a"]);
    rival.close();
    await store.keep(grant("b"));
    expect(keys()).toEqual(["a", "b"]);
    expect(warnings).toEqual([expect.stringContaining("locked")]);
  });

  test("that is read-only warns once, and is still read", async () => {
    const agentDir = await closedStore();
    // An unknown write version in the header makes it read-only even for root.
    fs.writeFileSync(storeFile(agentDir), fs.readFileSync(storeFile(agentDir)).fill(3, 18, 19));
    const { store, warnings, keys } = open(agentDir);
    for (const key of "ab") expect(await outcome(store.keep(grant(key)))).toContain("readonly");
    await store.refresh();
    expect(keys()).toEqual(["old-0"]);
    expect(warnings).toHaveLength(1);
  });

  test("that runs out of room warns once, and holds exactly what it acknowledged", async () => {
    const agentDir = newAgentDir();
    const limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 400; exec "$@"', "sh", process.execPath];
    const { kept, warnings } = await Bun.spawn([
      ...limited,
      STORE_USER,
      agentDir,
      "a",
      "20",
      "40000",
    ]).stdout.json();
    expect(kept.length).toBeWithin(1, 20);
    expect(warnings).toHaveLength(1);
    const { store, keys } = open(agentDir);
    await store.refresh();
    expect(keys()).toEqual(kept);
  });
});

describe("when the worker fails", () => {
  test("no grant is mirrored until it is back", async () => {
    const { store, keys, warnings } = open();
    await store.keep(grant("a"));
    const seen = [];
    store.actor.onChange((state) => seen.push([state, keys()]));
    faults.kill("store");
    await eventually(() => seen.length === 3 && keys().length === 1);
    expect(seen.slice(0, 2)).toEqual([
      ["down", []],
      ["starting", []],
    ]);
    expect(warnings).toEqual([]);
  });

  test("a freeze is noticed without any call", async () => {
    const { store, keys } = open();
    await store.keep(grant("a"));
    faults.freeze("store");
    await eventually(() => keys().length === 0);
    await eventually(() => keys().length === 1);
    expect(store.health()).toMatchObject({ restarts: 1, readable: true });
  });

  test("a write that was done but not acknowledged is not doubled", async () => {
    const { store, agentDir, keys } = open();
    await store.refresh();
    faults.dieBeforeAnswering("store", "keep");
    await store.keep(grant("a"));
    faults.dieBeforeAnswering("store", "append");
    for (const id of "xyz") store.log(entry(id));
    expect(await store.flush(30_000)).toBe(true);
    await store.refresh();
    expect([keys(), loggedIds(agentDir), store.health().restarts]).toEqual([["a"], [..."xyz"], 2]);
  });

  test("kills at any moment lose, double and reorder no record", async () => {
    const { store, agentDir } = open();
    const ids = [];
    for (const pause of await fc.sample(fc.nat(12), { seed: 7, numRuns: 8 })) {
      await eventually(() => store.actor.warm() || store.health().readable);
      await store.flush(30_000);
      for (let count = 0; count < 200; count++) {
        ids.push(`id${ids.length}`);
        store.log(entry(ids.at(-1), { command: "echo word ".repeat(50) }));
      }
      await Bun.sleep(pause);
      faults.kill("store");
      await eventually(() => store.actor.state !== "up");
    }
    expect(await store.flush(30_000)).toBe(true);
    expect(loggedIds(agentDir)).toEqual(ids);
  });
});

describe("audit files", () => {
  test("are private, and stay in their directory whatever the session is called", async () => {
    const { store, agentDir } = open();
    store.log(entry("a", {}, "../../x/y\0"));
    await store.flush(30_000);
    const directory = join(agentDir, "verdicts");
    expect(fs.readdirSync(directory)).toEqual(["______x_y_.jsonl"]);
    expect([modeOf(directory), modeOf(join(directory, "______x_y_.jsonl"))]).toEqual([0o700, 0o600]);
  });

  test("that end in half a line keep the next record whole", async () => {
    const { store, agentDir } = open();
    const path = join(agentDir, "verdicts/session.jsonl");
    await Bun.write(path, '{"id":"a","to');
    store.log(entry("a"));
    await store.flush(30_000);
    expect(JSON.parse(fs.readFileSync(path, "utf8").split("\n")[1]).id).toBe("a");
  });

  test("that cannot be written warn once; records wait, and those past the limit are counted", async () => {
    const { store, agentDir, warnings } = open();
    fs.writeFileSync(join(agentDir, "verdicts"), "in the way");
    for (let index = 0; index < 10_005; index++) store.log(entry(`id${index}`));
    await eventually(() => warnings.length === 2);
    expect(await store.flush(600)).toBe(false);
    expect(store.health()).toMatchObject({ waitingRecords: 10_000, droppedRecords: 5 });
    fs.rmSync(join(agentDir, "verdicts"));
    expect(await store.flush(30_000)).toBe(true);
    expect(loggedIds(agentDir)).toHaveLength(10_000);
    expect(warnings).toEqual([
      expect.stringContaining("dropped"),
      expect.stringContaining("cannot be written"),
    ]);
  });

  test("of any length take a batch that is sent again, once", async () => {
    const { store, agentDir } = open();
    const path = join(agentDir, "verdicts/session.jsonl");
    // Sparse, and longer than any string.
    const length = 2 ** 32;
    await Bun.write(path, "");
    fs.truncateSync(path, length);
    await store.refresh();
    faults.dieBeforeAnswering("store", "append");
    store.log(entry("a"));
    expect(await store.flush(30_000)).toBe(true);
    expect(await Bun.file(path).slice(length).json()).toMatchObject({ id: "a" });
  });

  test("that still cannot be written at shutdown warn of how many records they lack", async () => {
    const { store, agentDir, warnings } = open();
    fs.writeFileSync(join(agentDir, "verdicts"), "in the way");
    for (const id of "abc") store.log(entry(id));
    await store.stop();
    expect(warnings.at(-1)).toContain("may lack 3 of this run's records");
  });

  test("beyond the newest 20 are removed at start, except those of a running omp", async () => {
    const agentDir = newAgentDir();
    const directory = join(agentDir, "verdicts");
    await Bun.spawn([process.execPath, STORE_USER, agentDir, "ended", "1"]).exited;
    const running = open(agentDir).store;
    running.log(entry("a", {}, "running"));
    await running.flush(30_000);
    const newest = Array.from({ length: 20 }, (_, index) => `new${index}.jsonl`);
    for (const name of [...newest, "old.jsonl", "notes.txt"]) fs.writeFileSync(join(directory, name), "");
    for (const name of ["running.jsonl", "session.jsonl", "old.jsonl", "notes.txt"]) {
      fs.utimesSync(join(directory, name), 1, 1);
    }
    await open(agentDir).store.refresh();
    expect(fs.readdirSync(directory).sort()).toEqual([...newest, "notes.txt", "running.jsonl"].sort());
  });
});
