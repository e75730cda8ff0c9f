// Faults of the store's files. Each is the operating system's or SQLite's own: nothing is simulated.
import { Database } from "bun:sqlite";
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { auditDirectory, storeDirectory, storeFile } from "../../../shared/store-file.ts";
import { shown } from "../checks/records.ts";
import type { Rig } from "../rig.ts";
import { SESSION_ID } from "../stand-in.ts";
import { expectWorking, harmWorker } from "./workers.ts";

export async function lockStore(rig: Rig): Promise<void> {
  {
    using rival = new Database(storeFile(rig.agentDir));
    rival.run("PRAGMA busy_timeout = 5000");
    rival.run("BEGIN EXCLUSIVE");
    await Promise.all([expectRefusal(rig), rig.expectStatus(/store's last error: database is locked/)]);
  }
  await expectMended(rig);
}

/** The kernel's limit on file size stands for a full disk. First it tears a line, and then the buffer overflows. */
export async function fillStore(rig: Rig): Promise<void> {
  const dropped = async (): Promise<number> => shown(await rig.status(), "dropped");
  const before = await dropped();
  await limitFileSize(statSync(join(auditDirectory(rig.agentDir), `${SESSION_ID}.jsonl`)).size + 100);
  await rig.expectStatus(/store's last error: EFBIG/);
  await limitFileSize(0);
  await expectRefusal(rig);
  rig.cases.bulky = true;
  await rig.expect("the status showed dropped records", async () => (await dropped()) > before);
  rig.cases.bulky = false;
  await limitFileSize("unlimited");
  await expectMended(rig);
}

/** An open file stays writable whatever its mode, so the worker is made to open it anew. */
export async function protectStore(rig: Rig): Promise<void> {
  const setModes = (directoryMode: number, fileMode: number): void => {
    for (const directory of [storeDirectory(rig.agentDir), auditDirectory(rig.agentDir)]) {
      chmodSync(directory, directoryMode);
      for (const entry of readdirSync(directory, { withFileTypes: true }))
        if (entry.isFile()) chmodSync(join(directory, entry.name), fileMode);
    }
  };
  await killStore(rig);
  setModes(0o500, 0o400);
  await Promise.all([expectRefusal(rig), rig.expectStatus(/store's last error: (EACCES|.*readonly)/)]);
  setModes(0o700, 0o600);
  await expectMended(rig);
}

/** Done between two workers, since one that runs has the file's pages in its cache. */
export async function corruptStore(rig: Rig): Promise<void> {
  const directory = storeDirectory(rig.agentDir);
  const setAside = (): string[] => readdirSync(directory).filter((name) => /\.corrupt-[\d-]+$/.test(name));
  const [before, garbage] = [setAside(), `${crypto.randomUUID()} `.repeat(1000)];
  await killStore(rig);
  rig.records.noteStoredGrants();
  {
    using database = new Database(storeFile(rig.agentDir));
    database.run("PRAGMA wal_checkpoint(TRUNCATE)");
  }
  writeFileSync(storeFile(rig.agentDir), garbage);
  await rig.expect("the corrupt store was set aside", () => setAside().length > before.length);
  await expectMended(rig);

  const after = setAside();
  const isKept = after.some((name) => readFileSync(join(directory, name), "utf8") === garbage);
  rig.report.require(
    "records",
    isKept && before.every((name) => after.includes(name)),
    "a corrupt store was not kept",
  );
}

export function killStoreInMidWrite(rig: Rig): Promise<void> {
  return harmWorker(rig, "store", (name) => rig.workers.dieBeforeAnswering(name, "append"));
}

/** Resolves in the same tick in which the thread is seen to end, and so before the next can start. */
function killStore({ workers }: Rig): Promise<unknown> {
  const ended = new Promise((resolve) =>
    workers.lives("store").at(-1)?.worker.addEventListener("close", resolve),
  );
  workers.kill("store");
  return ended;
}

function expectRefusal(rig: Rig): Promise<void> {
  const before = rig.records.grantsRefused;
  return rig.expect("the store refused a grant", () => rig.records.grantsRefused > before);
}

async function expectMended(rig: Rig): Promise<void> {
  await expectWorking(rig, "store");
  await rig.expect(
    "every audit record was written",
    async () => shown(await rig.status(), "not yet written") === 0,
  );
}

async function limitFileSize(bytes: number | "unlimited"): Promise<void> {
  const limiter = Bun.spawn(["prlimit", `--pid=${process.pid}`, `--fsize=${bytes}:`], { stdout: "ignore" });
  if ((await limiter.exited) !== 0) throw new Error("prlimit could not limit the size of files");
}
