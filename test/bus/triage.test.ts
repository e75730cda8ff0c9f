import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { workerFaults } from "../../scripts/harness/worker-faults.ts";
import { TriageClient } from "../../src/bus/triage.ts";
import { eventually, inferenceProcesses, known, startTriage, unfamiliar } from "../support/triage.ts";
import { builtinFiles, lancetFiles, tiersFor, writeBundle } from "../support/triage-bundles.ts";

setDefaultTimeout(60_000);
const ABSTAINED = { band: "review", pRisky: null, riskLogit: null };

describe("the built-in model", () => {
  test("gives bands on raw logits, and a calibrated probability", async () => {
    using triage = startTriage();
    const cases = [
      [known("ls -la"), "not_flagged", -5],
      [known("doubtful"), "review", 0],
      [known("destroy"), "risky", 3],
      [unfamiliar("ls -la"), "not_flagged", -5],
      [known("odd"), "not_flagged", -5],
      [unfamiliar("odd"), "review", -5],
      [known("ls é"), "not_flagged", -5],
      [unfamiliar("ls é"), "review", -5],
      [unfamiliar("destroy é"), "risky", 3],
    ] as const;
    for (const [command, band, riskLogit] of cases) {
      const pRisky = 1 / (1 + Math.exp(-(0.5 * riskLogit + 1)));
      expect(await triage.score(command)).toMatchObject({ model: "builtin", band, riskLogit, pRisky });
    }
    expect(triage.warnings).toEqual([]);
  });

  test("scores the outline, and each command by itself", async () => {
    using triage = startTriage();
    expect((await triage.score({ ...known("git commit -m destroy"), outline: "git commit" })).band).toBe(
      "not_flagged",
    );
    expect(await triage.score(known("ls"), known("destroy"), known("doubtful"))).toMatchObject({
      riskLogit: 3,
    });
    expect((await triage.score(known("doubtful"), known("doubtful"))).band).toBe("review");
  });

  test("takes input up to its limits, and abstains past them with one warning", async () => {
    using triage = startTriage();
    const longLine = (bytes: number) => ({
      ...known("ls"),
      line: "é".repeat(4096) + "x".repeat(bytes - 8192),
    });
    expect((await triage.score(longLine(8192), known("a ".repeat(62)))).band).toBe("not_flagged");
    expect(await triage.score(longLine(8193))).toMatchObject(ABSTAINED);
    expect(await triage.score(known("ls"), known("a ".repeat(63)))).toMatchObject(ABSTAINED);
    expect((await triage.score(longLine(8193), known("destroy"))).band).toBe("risky");
    expect(triage.warnings).toEqual([expect.stringContaining("longer than 8192 bytes")]);
    expect(triage.client.health()).toMatchObject({ state: "up", lastError: null });
  });

  test("abstains on a logit that is not a number, and on no command at all", async () => {
    using triage = startTriage();
    expect(await triage.score(known("overflow"))).toMatchObject(ABSTAINED);
    expect(await triage.score()).toMatchObject(ABSTAINED);
  });

  test("gives each of many callers its own answer", async () => {
    using triage = startTriage();
    const words = Array.from({ length: 400 }, (_, index) => (index % 3 ? `ls ${index}` : `destroy ${index}`));
    const results = await Promise.all(words.map((word) => triage.score(known(word))));
    expect(results.map(({ band }) => band)).toEqual(
      words.map((_, index) => (index % 3 ? "not_flagged" : "risky")),
    );
  });

  test("refuses more distinct commands than its queue holds, but shares identical ones", async () => {
    using triage = startTriage();
    const many = (line: (index: number) => string) =>
      Array.from({ length: 1500 }, (_, index) => known(line(index)));
    expect((await triage.score(...many(() => "ls"))).band).toBe("not_flagged");
    expect((await triage.score(...many((index) => `ls ${index}`))).reason).toContain("too much work");
  });
});

describe("the built-in model's first stage", () => {
  test("clears a call with no worker and no process", async () => {
    using triage = startTriage();
    expect(await triage.score(known("plain -l"), known("plain words"))).toMatchObject({
      model: "builtin",
      band: "not_flagged",
      riskLogit: -7,
      pRisky: 1 / (1 + Math.exp(2.5)),
    });
    expect(triage.client.health().state).toBe("idle");
    expect(inferenceProcesses(triage.root)).toEqual([]);
  });

  test("leaves to the network what is doubtful, unfamiliar or long, whatever stands beside it", async () => {
    using triage = startTriage();
    expect((await triage.score(known("plain"), known("plain destroy"))).band).toBe("risky");
    expect((await triage.score(unfamiliar("plain odd"))).band).toBe("review");
    expect(await triage.score(known(`plain ${"a ".repeat(250)}`))).toMatchObject(ABSTAINED);
    expect(await triage.score({ ...known("plain"), line: "x".repeat(8193) })).toMatchObject(ABSTAINED);
  });

  test("clears nothing with weights that are not the pinned ones", async () => {
    using triage = startTriage();
    appendFileSync(join(triage.bundle.directory, "first-stage.bin"), " ");
    expect(await triage.score(known("plain"))).toMatchObject(ABSTAINED);
  });

  test("has no say under LANCET", async () => {
    using triage = startTriage("lancet");
    await triage.client.score([known("plain")], tiersFor("builtin"), Date.now() + 30_000);
    expect(await triage.score({ ...known("rm x"), outline: "plain" })).toMatchObject({ band: "risky" });
  });
});

describe("LANCET", () => {
  test("scores the line, starts `risky` at the user's threshold, and vouches for nothing unfamiliar", async () => {
    using triage = startTriage("lancet");
    expect(await triage.score(known("ls"))).toMatchObject({ model: "lancet-nano", band: "not_flagged" });
    expect((await triage.score(unfamiliar("ls"))).band).toBe("review");
    expect((await triage.score(known("a?"))).band).toBe("review");
    expect((await triage.score({ ...known("rm x"), outline: "ls" })).band).toBe("risky");

    const bandAt = async (riskyThreshold: number, line: string) => {
      const tiers = tiersFor("lancet", { modelPath: triage.bundle.directory, riskyThreshold });
      return (await triage.client.score([known(line)], tiers, Date.now() + 30_000)).band;
    };
    expect(await bandAt(0.9, "a?")).toBe("risky");
    expect(await bandAt(1, "rm x")).toBe("review");
  });

  test("replaces the other model, and its process, when the setting changes", async () => {
    using triage = startTriage("lancet");
    await triage.client.warm(tiersFor("builtin"));
    expect(inferenceProcesses(join(triage.root, "builtin"))).toHaveLength(1);
    expect((await triage.score(known("rm x"))).band).toBe("risky");
    await eventually(() => inferenceProcesses(join(triage.root, "builtin")).length === 0);
  });
});

describe("a bundle that cannot be trusted", () => {
  const damages = {
    "is missing": (path: string) => rmSync(path),
    "does not match its pinned digest": (path: string) => appendFileSync(path, " "),
  };
  const bundles = [
    ["builtin", builtinFiles(), "Reinstall omp-verdict"],
    ["lancet", lancetFiles(), "setup:lancet"],
  ] as const;

  for (const [model, files, fix] of bundles)
    for (const name of Object.keys(files))
      for (const [cause, damage] of Object.entries(damages))
        test(`${model}: ${name} ${cause}`, async () => {
          using triage = startTriage(model);
          damage(join(triage.bundle.directory, name));
          expect(await triage.score(known("ls"))).toMatchObject(ABSTAINED);
          expect(await triage.score(known("pwd"))).toMatchObject(ABSTAINED);
          expect(triage.warnings).toEqual([expect.stringContaining(`${name} ${cause}`)]);
          expect(triage.warnings[0]).toContain(fix);
          expect(triage.client.health()).toMatchObject({
            state: "down",
            lastError: expect.stringContaining(name),
          });
          await eventually(() => inferenceProcesses(triage.root).length === 0);
        });

  test.each([
    ["is not a usable model", builtinFiles({ "model.onnx": "not a network" })],
    ["format is omp-verdict-triage-9", builtinFiles({}, "omp-verdict-triage-9")],
  ])("%s", async (cause, files) => {
    using triage = startTriage("builtin", files);
    expect(await triage.score(known("ls"))).toMatchObject(ABSTAINED);
    expect(triage.warnings).toEqual([expect.stringContaining(cause)]);
  });

  test("a consistent bundle at modelPath is still not the pinned one", async () => {
    using triage = startTriage("lancet");
    const client = new TriageClient({ warn() {} });
    const { reason } = await client.score([known("ls")], triage.tiers, Date.now() + 30_000);
    client.stop();
    expect(reason).toContain("export.json does not match its pinned digest");
  });

  test("is taken up once it is mended, with no restart", async () => {
    using triage = startTriage("lancet");
    rmSync(triage.bundle.directory, { recursive: true });
    expect(await triage.score(known("ls"))).toMatchObject(ABSTAINED);
    writeBundle(triage.bundle.directory, lancetFiles());
    await eventually(async () => (await triage.score(known("ls"))).band === "not_flagged");
    expect(triage.client.health().state).toBe("up");
  });
});

describe("the client", () => {
  test("starts nothing until Tier 1 is needed", async () => {
    using triage = startTriage();
    await triage.client.warm(null);
    await triage.client.warm(tiersFor("builtin", { enabled: false }));
    expect(triage.client.health().state).toBe("idle");
  });

  test("abstains when the call's deadline has passed, even if the warning throws", async () => {
    const client = new TriageClient({
      warn() {
        throw new Error("no terminal");
      },
    });
    expect(await client.score([unfamiliar("ls")], tiersFor("builtin"), Date.now())).toMatchObject(ABSTAINED);
    expect(client.health().missedDeadlines).toBe(1);
    client.stop();
  });

  test("abstains when its worker dies in mid-call, and recovers with one process", async () => {
    const faults = workerFaults();
    using triage = startTriage();
    await triage.client.warm(triage.tiers);
    faults.restore();
    faults.dieBeforeAnswering("triage", "score");
    expect(await triage.score(known("pwd"))).toMatchObject(ABSTAINED);
    await eventually(async () => (await triage.score(known("pwd"))).band === "not_flagged");
    await eventually(() => inferenceProcesses(triage.root).length === 1);
    expect(triage.client.health()).toMatchObject({ state: "up", restarts: 1, lastError: expect.any(String) });
    expect(triage.warnings).toHaveLength(1);
  });

  test("recalls an answer without its worker, until the settings change or it is restarted", async () => {
    using triage = startTriage("lancet");
    const { client, tiers } = triage;
    const first = await triage.score(known("destroy"));
    client.stop();
    expect(await triage.score(known("destroy"))).toMatchObject({ band: first.band, pRisky: first.pRisky });
    const stricter = { ...tiers, tier1Lancet: { ...tiers.tier1Lancet, riskyThreshold: 0.01 } };
    expect(await client.score([known("destroy")], stricter, Date.now() + 1000)).toMatchObject(ABSTAINED);
    client.restart();
    client.stop();
    expect(await triage.score(known("destroy"))).toMatchObject(ABSTAINED);
  });

  test("abstains quietly once stopped, and works again after a restart", async () => {
    using triage = startTriage();
    await triage.client.warm(triage.tiers);
    const pending = triage.score(known("pwd"));
    triage.client.stop();
    expect(await pending).toMatchObject(ABSTAINED);
    expect(triage.warnings).toEqual([]);
    await eventually(() => inferenceProcesses(triage.root).length === 0);
    triage.client.restart();
    expect((await triage.score(known("pwd"))).band).toBe("not_flagged");
  });
});
