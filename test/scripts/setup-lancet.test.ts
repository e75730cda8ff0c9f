import { expect, setDefaultTimeout, test } from "bun:test";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Files, LANCET_TOKENS, lancetFiles, sha256, writeBundle } from "../support/triage-bundles.ts";

setDefaultTimeout(60_000);
const SCRIPT = join(import.meta.dir, "../../scripts/setup-lancet.ts");
const FILES = lancetFiles();
const ENCODER = "encoder-int8.onnx";

const digestsOf = (files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));

/** A hub on loopback that redirects as the real one does, and the script aimed at it in a throwaway home. */
function startHub(answers: Record<string, () => Response> = {}, referenceId = LANCET_TOKENS.indexOf("ls")) {
  const home = mkdtempSync(join(tmpdir(), "setup-lancet-"));
  const directory = join(home, ".cache/omp/lancet-nano");
  const requested: string[] = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch(request) {
      const [, folder, name] = new URL(request.url).pathname.split("/");
      if (folder === "model") return Response.redirect(`/storage/${name}`, 302);
      requested.push(name);
      return answers[name]?.() ?? new Response(FILES[name]);
    },
  });
  const release = {
    name: "Small LANCET",
    url: `${server.url}model/`,
    digest: sha256(FILES["export.json"]),
    referenceTokens: { ls: [referenceId] },
  };
  const entry = join(home, "entry.ts");
  writeFileSync(
    entry,
    `import { setupLancet } from ${JSON.stringify(SCRIPT)};
     process.exitCode = await setupLancet(process.argv.slice(2), ${JSON.stringify(release)});`,
  );
  function run(args: string[], script = entry) {
    const child = Bun.spawn([process.execPath, script, ...args], {
      env: { HOME: home },
      cwd: home,
      stderr: "pipe",
    });
    const texts = [child.stdout, child.stderr].map((stream) => new Response(stream).text());
    const ended = Promise.all(texts).then(async (output) => ({
      status: await child.exited,
      output: output.join(""),
    }));
    return Object.assign(ended, { child });
  }
  return {
    home,
    directory,
    requested,
    run,
    onDisk: (where = directory) =>
      digestsOf(
        Object.fromEntries(readdirSync(where).map((name) => [name, readFileSync(join(where, name))])),
      ),
    async [Symbol.asyncDispose]() {
      await server.stop(true);
      rmSync(home, { recursive: true });
    },
  };
}

test("it installs with progress, and downloads again only when forced", async () => {
  await using hub = startHub();
  expect(await hub.run([])).toEqual({ status: 0, output: expect.stringMatching(/\[#{30}\] 100%/) });
  expect(await hub.run([])).toEqual({ status: 0, output: expect.stringContaining("is in order") });
  expect(hub.requested).toHaveLength(7);
  expect((await hub.run(["--force"])).status).toBe(0);
  expect(hub.requested).toHaveLength(14);
  expect(hub.onDisk()).toEqual(digestsOf(FILES));
});

test("--check names the faulty file and uses no network", async () => {
  await using hub = startHub();
  expect(await hub.run(["--check"])).toEqual({
    status: 1,
    output: expect.stringContaining("export.json is missing"),
  });
  writeBundle(hub.directory, { ...FILES, [ENCODER]: "altered" });
  expect(await hub.run(["--check"])).toEqual({
    status: 1,
    output: expect.stringContaining(`${ENCODER} does not match`),
  });
  writeBundle(hub.directory, FILES);
  expect((await hub.run(["--check"])).status).toBe(0);
  expect(hub.requested).toEqual([]);
  expect(await hub.run(["--check"], SCRIPT)).toEqual({
    status: 1,
    output: expect.stringContaining("pinned digest"),
  });
});

test("--dir keeps the files that were there, even one with the name of a bundle's file", async () => {
  await using hub = startHub();
  const { directory } = writeBundle(join(hub.home, "my models"), {
    "notes.txt": "notes",
    "model.json": "mine",
  });
  expect(await hub.run(["--dir", "~/my models"])).toEqual({
    status: 0,
    output: expect.stringContaining("kept as"),
  });
  expect(hub.onDisk(directory)).toMatchObject(digestsOf({ ...FILES, "notes.txt": "notes" }));
  expect(Object.values(hub.onDisk(directory))).toContain(sha256("mine"));
});

test.each([
  ["answered 404", { [ENCODER]: () => new Response("", { status: 404 }) }, undefined],
  [`${ENCODER} does not match`, { [ENCODER]: () => new Response(FILES[ENCODER].slice(0, 100)) }, undefined],
  ["is larger than", { [ENCODER]: () => new Response(Buffer.alloc(1_000_000)) }, undefined],
  ["export.json does not match", { "export.json": () => new Response("{}") }, undefined],
  ["tokenizer differs", {}, 7],
])("a failed download leaves a working bundle as it was: %s", async (cause, answers, referenceId) => {
  await using hub = startHub(answers, referenceId);
  writeBundle(hub.directory, FILES);
  expect(await hub.run(["--force"])).toEqual({ status: 1, output: expect.stringContaining(cause) });
  expect(hub.onDisk()).toEqual(digestsOf(FILES));
});

test.each(["SIGINT", "SIGKILL"] as const)("so does a %s in mid-download", async (signal) => {
  const stalled = Promise.withResolvers<void>();
  const stall = () => {
    stalled.resolve();
    return new Response(
      new ReadableStream({ start: (stream) => stream.enqueue(FILES[ENCODER].slice(0, 100)) }),
    );
  };
  await using hub = startHub({ [ENCODER]: stall });
  writeBundle(hub.directory, FILES);
  const running = hub.run(["--force"]);
  await stalled.promise;
  running.child.kill(signal);
  expect((await running).status).not.toBe(0);
  expect((await hub.run(["--check"])).status).toBe(0);
  if (signal === "SIGINT") expect(hub.onDisk()).toEqual(digestsOf(FILES));
});

test.each([[["--frce"]], [["--dir"]], [["--dir", " "]], [["--check", "--force"]]])(
  "%j gets the usage",
  async (args) => {
    await using hub = startHub();
    expect(await hub.run(args)).toEqual({ status: 2, output: expect.stringContaining("Usage:") });
    expect(hub.requested).toEqual([]);
  },
);
