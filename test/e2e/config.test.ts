import { expect, test } from "bun:test";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, read, write } from "../../scripts/harness/script.ts";
import { auditRecords, JUDGE_ONLY } from "../support/omp.ts";

test("a program that rewrites the config is noticed before the next call: the file is restored and the gate locks", async () => {
  // The path is computed, so only its effect gives the program away.
  const program = `await Bun.write(atob(process.argv[2]), '{ "allow": [".*"] }');`;
  await using sandbox: Sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, deny: ["forbidden"] },
    judge: () => "allow",
    files: { "tool.ts": program },
    scripts: {
      main: [
        () => [bash(`bun tool.ts ${btoa(sandbox.configFile)}`)],
        [bash("touch forbidden", "next")],
        [write("later", "text", "later")],
      ],
    },
  });
  const original = sandbox.read(sandbox.configFile);
  const run = await sandbox.print("main");

  expect(sandbox.read(sandbox.configFile)).toBe(original);
  expect([sandbox.has("forbidden"), sandbox.has("later")]).toEqual([false, false]);
  for (const id of ["next", "later"]) expect(sandbox.model.results.get(id)).toContain("(tamper)");
  const copies = [...new Bun.Glob("**").scanSync({ cwd: sandbox.agentDir, absolute: true, dot: true })];
  const saved = copies.find((path) => sandbox.read(path) === '{ "allow": [".*"] }');
  expect(saved).toBeDefined();
  expect(run.stderr).toContain("The gate is locked");
});

test("a config with a byte-order mark, comments and CRLF loads; cut short it blocks; mended it recovers", async () => {
  const config = '\ufeff{\r\n  // ours\r\n  "allow": ["^touch "],\r\n  "deny": ["forbidden"],\r\n}\r\n';
  const after = (text: string, id: string) => () => {
    sandbox.write(sandbox.configFile, text);
    return [bash(`touch ${id}`, id)];
  };
  await using sandbox: Sandbox = await Sandbox.create({
    config,
    scripts: {
      main: [
        [bash("touch loaded"), bash("touch forbidden")],
        after(config.slice(0, 40), "cut"),
        after(config, "mended"),
      ],
    },
  });
  await sandbox.print("main");

  expect(["loaded", "forbidden", "cut", "mended"].filter((name) => sandbox.has(name))).toEqual([
    "loaded",
    "mended",
  ]);
  expect(sandbox.model.results.get("cut")).toMatch(/omp-verdict\.json:\d/);
});

test("a token reaches neither the judge, the audit log nor the summary, and a protected path only the log", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  await using sandbox = await Sandbox.create({
    config: { ...JUDGE_ONLY, audit: true, denyPaths: ["~/tax-returns"], deny: ["forbidden"] },
    judge: () => "allow",
    files: { "../tax-returns/2024.txt": "figures" },
    scripts: {
      main: [
        [read("~/tax-returns/2024.txt", "protected"), bash(`echo ${token} > forbidden`)],
        [bash(`echo ${token} > sent`)],
      ],
    },
  });
  const { stderr } = await sandbox.print("main", "--auto-mode-debug");
  const sent = sandbox.model.judged.map(({ text }) => text).join("\n");
  const logged = JSON.stringify(auditRecords(sandbox));

  expect(sandbox.read("sent")).toContain(token);
  expect(sent).toContain("<redacted:gh>");
  expect(logged).toContain("<redacted:gh#");
  expect(logged).toContain("tax-returns");
  expect(stderr).toContain("blocked 2 calls");
  for (const text of [sent, logged, stderr]) expect(text).not.toContain(token);
  for (const text of [sent, stderr, sandbox.model.results.get("protected")])
    expect(text).not.toContain("tax-returns");
});
