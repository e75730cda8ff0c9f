import { Database } from "bun:sqlite";
import { afterEach, expect, test } from "bun:test";
import * as fs from "node:fs";
import { join } from "node:path";
import {
  copiesDirectory,
  SCHEMA_VERSION,
  schemaOf,
  storeDirectory,
  storeFile,
} from "../../shared/store-file.ts";
import { readStoredGrants } from "../../src/grants/stored.ts";
import { eventually, scratchStores } from "../support/store.ts";
import { keeping } from "../support/undo.ts";

const { open, newAgentDir, cleanUp } = scratchStores();
afterEach(cleanUp);

const STORE_USER = join(import.meta.dir, "../bus/fixtures/store-user.ts");
const DAY_MS = 86_400_000;

/** The fixture was written by release 0.1.0, with two grants and two accepted files. */
function releasedStore() {
  const agentDir = newAgentDir();
  fs.mkdirSync(storeDirectory(agentDir));
  fs.copyFileSync(join(import.meta.dir, "fixtures/store-schema-1.db"), storeFile(agentDir));
  return agentDir;
}

test("a store of schema 1 keeps its grants and accepted files, however many omps upgrade it at once", async () => {
  const agentDir = releasedStore();
  const before = fs.readFileSync(storeFile(agentDir));
  expect(readStoredGrants(agentDir)).toBeDefined();
  expect(fs.readFileSync(storeFile(agentDir))).toEqual(before);

  const names = ["a", "b", "c", "d"];
  const reports = names.map((name) =>
    Bun.spawn([process.execPath, STORE_USER, agentDir, name, "1"]).stdout.json(),
  );
  expect(await Promise.all(reports)).toEqual(names.map((name) => ({ kept: [`${name}-0`], warnings: [] })));

  const { store, keys } = open(agentDir);
  await store.refresh();
  expect(keys().sort()).toEqual(["a-0", "b-0", "c-0", "d-0", "exact", "words"]);
  expect(await store.accepted("/config/omp-verdict.json")).toEqual({ text: '\uFEFF{ "audit": true }\r\n' });
  expect(await store.accepted("/config/omp-verdict.yaml")).toEqual({ text: null });
  expect(store.health().copies).toEqual({ count: 0, bytes: 0 });
  using database = new Database(storeFile(agentDir));
  expect(schemaOf(database)).toBe(SCHEMA_VERSION);
});

const removing = (site, name, content) => {
  site.write({ [name]: content });
  return site.run(`rm ${name}`, () => fs.rmSync(site.at(name)));
};
const labels = async (site) => (await site.calls()).map(({ label }) => label.replace("bash rm ", ""));
const copiesOf = ({ agentDir }) => fs.readdirSync(copiesDirectory(agentDir));

test("when the room is used up the oldest copies go, but not those of a call that still runs", async () => {
  await using site = keeping({ files: { running: "mine" } }, { days: 14, megabytes: 1 });
  const fill = async (names) => {
    for (const name of names) await removing(site, name, name.repeat(200_000));
  };
  await fill("abcdef");
  await eventually(() => copiesOf(site).length === 4);
  expect(await labels(site)).toEqual([..."fedc"]);

  const running = await site.allow("rm running", "child");
  await fill("ghijkl");
  fs.rmSync(site.at("running"));
  await running.end();
  await site.undo({ id: running.id });
  expect(fs.readFileSync(site.at("running"), "utf8")).toBe("mine");
});

test("copies and stray files go after their days, unless a newer call has the same content", async () => {
  await using site = keeping();
  await removing(site, "old", "one");
  await removing(site, "shared", "two");
  using database = new Database(storeFile(site.agentDir));
  database.run(
    `UPDATE calls SET at = at - ${15 * DAY_MS}; UPDATE copies SET usedAt = usedAt - ${15 * DAY_MS}`,
  );
  for (const name of ["stray-old", "stray-new"])
    fs.writeFileSync(join(copiesDirectory(site.agentDir), name), "");
  fs.utimesSync(join(copiesDirectory(site.agentDir), "stray-old"), 0, 0);

  site.store.actor.restart();
  await removing(site, "new", "two");
  await eventually(() => copiesOf(site).length === 2);
  expect(copiesOf(site)).toContain("stray-new");
  expect(await labels(site)).toEqual(["new"]);
  expect((await site.undoLatest()).restored).toEqual([site.at("new")]);
});

test("a call cannot be recorded with a copy that another omp has just removed", async () => {
  await using site = keeping();
  await removing(site, "a", "one");
  using database = new Database(storeFile(site.agentDir));
  const row = database.query("SELECT * FROM calls").values()[0];
  database.run("DELETE FROM copies");
  expect(await site.calls()).toEqual([]);
  expect(() => database.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?)", row)).toThrow(
    "a copy was removed",
  );
});

test("the call of an omp that was killed is recorded by whoever comes next", async () => {
  await using site = keeping({ files: { a: "mine", b: "untouched" } });
  await site.allow("make");
  site.write({ a: "" });
  expect(await site.calls()).toEqual([]);
  const { pid } = Bun.spawnSync(["true"]);
  using database = new Database(storeFile(site.agentDir));
  database.run("UPDATE calls SET owner = replace(owner, ?, ?)", [`${process.pid}@`, `${pid}@`]);
  expect((await site.undoLatest()).restored).toEqual([site.at("a")]);
});
