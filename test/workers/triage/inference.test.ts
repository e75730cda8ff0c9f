import { expect, setDefaultTimeout, test } from "bun:test";
import { appendFileSync, cpSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { eventually, inferenceProcesses, known, startTriage } from "../../support/triage.ts";

setDefaultTimeout(60_000);
const PACKAGE = join(import.meta.dir, "../../..");
const HOST = "test/support/triage-host.ts";

async function startWarm() {
  const triage = startTriage();
  await triage.client.warm(triage.tiers);
  return Object.assign(triage, { child: inferenceProcesses(triage.root)[0] });
}

test("a process that dies in mid-call gives an abstention, shows in the health, and is replaced", async () => {
  using triage = await startWarm();
  process.kill(triage.child, "SIGSTOP");
  const pending = triage.score(known("pwd"));
  process.kill(triage.child, "SIGKILL");
  expect(await pending).toMatchObject({ band: "review", pRisky: null });
  await eventually(async () => (await triage.score(known("pwd"))).band === "not_flagged");
  expect(triage.client.health()).toMatchObject({
    state: "up",
    restarts: 1,
    lastError: expect.stringContaining("SIGKILL"),
  });
  expect(triage.warnings).toHaveLength(1);
});

test("a frozen process is killed at Tier 1's own deadline, while cached scores still count", async () => {
  using triage = await startWarm();
  await triage.score(known("destroy"));
  process.kill(triage.child, "SIGSTOP");
  const [late, mixed] = await Promise.all([
    triage.score(known("pwd")),
    triage.score(known("id"), known("destroy")),
  ]);
  expect(late).toMatchObject({ band: "review", reason: expect.stringContaining("took too long") });
  expect(mixed.band).toBe("risky");
  await eventually(() => !inferenceProcesses(triage.root).includes(triage.child));
  expect((await triage.score(known("pwd"))).band).toBe("not_flagged");
  expect(triage.client.health()).toMatchObject({ restarts: 1, missedDeadlines: 2 });
  expect(triage.warnings).toHaveLength(1);
});

test("a hurried caller neither ends the process nor spoils the answer of one that shares its command", async () => {
  using triage = await startWarm();
  process.kill(triage.child, "SIGSTOP");
  const hurried = triage.client.score([known("pwd")], triage.tiers, Date.now() + 100);
  const patient = triage.score(known("pwd"));
  expect((await hurried).pRisky).toBeNull();
  process.kill(triage.child, "SIGCONT");
  expect((await patient).band).toBe("not_flagged");
  expect(inferenceProcesses(triage.root)).toEqual([triage.child]);
});

test("a restarted process verifies the network again", async () => {
  using triage = await startWarm();
  appendFileSync(join(triage.bundle.directory, "model.onnx"), " ");
  process.kill(triage.child, "SIGKILL");
  await eventually(async () => (await triage.score(known("pwd"))).reason.includes("pinned digest"));
  expect((await triage.score(known("ls"))).band).toBe("review");
});

test.if(process.platform === "linux")(
  "it runs in its own directory, with telemetry off and nothing inherited",
  async () => {
    using triage = await startWarm();
    const environment = readFileSync(`/proc/${triage.child}/environ`, "utf8").split("\0");
    expect(environment).toContain("ORT_DISABLE_TELEMETRY=1");
    expect(environment.filter((entry) => /^(HOME|PATH)=/.test(entry))).toEqual([]);
    expect(readlinkSync(`/proc/${triage.child}/cwd`)).toBe(join(PACKAGE, "workers/triage/inference"));
  },
);

function startHost(
  root: string,
  { directory, digest }: { directory: string; digest: string },
  ...rest: string[]
) {
  return Bun.spawn([process.execPath, "--no-install", join(root, HOST), directory, digest, ...rest], {
    stdout: "pipe",
  });
}

test("a program that has its answer exits by itself and leaves no process", async () => {
  using triage = startTriage();
  const host = startHost(PACKAGE, triage.bundle);
  expect(await new Response(host.stdout).json()).toEqual({ band: "not_flagged", warnings: [] });
  expect(await host.exited).toBe(0);
  await eventually(() => inferenceProcesses(triage.root).length === 0);
});

test("even a process that cannot run a handler dies with a host that is killed", async () => {
  using triage = startTriage();
  const host = startHost(PACKAGE, triage.bundle, "stay");
  await host.stdout.getReader().read();
  const children = inferenceProcesses(triage.root);
  for (const child of children) process.kill(child, "SIGSTOP");
  host.kill("SIGKILL");
  expect(children).toHaveLength(1);
  await eventually(() => inferenceProcesses(triage.root).length === 0);
});

test("a platform with no ONNX binary abstains, and the warning says what to do", async () => {
  using triage = startTriage();
  const copy = join(triage.root, "package");
  const ort = "node_modules/onnxruntime-node";
  for (const path of [
    "package.json",
    "shared",
    "workers",
    "src/bus",
    "test/support",
    `${ort}/dist`,
    `${ort}/package.json`,
  ])
    cpSync(join(PACKAGE, path), join(copy, path), { recursive: true });
  for (const name of ["comlink", "@huggingface", "onnxruntime-common"])
    symlinkSync(join(PACKAGE, "node_modules", name), join(copy, "node_modules", name));

  expect(await new Response(startHost(copy, triage.bundle).stdout).json()).toEqual({
    band: "review",
    warnings: [expect.stringMatching(/onnxruntime-node does not load.*verdict-tier1 off/s)],
  });
});
