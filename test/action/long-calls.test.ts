import { describe, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe as describeCall } from "../../src/action/describe.ts";
import { pack, unpack } from "../../src/action/reading/parcel.ts";
import { readingOf } from "../../src/action/reading/steps.ts";
import { readInThread } from "../../src/action/reading/thread-client.ts";
import { ShellCall } from "../../src/shell/shell-call.ts";
import { readSnapshot } from "../../src/shell/snapshot.ts";
import { exert, withinEffort } from "../../src/workspace/effort.ts";
import { inOneLook, oncePerLook } from "../../src/workspace/one-look.ts";
import { atOnce } from "../../src/workspace/turns.ts";
import { scratch } from "../support/gate.ts";

const MANY = Array.from({ length: 3000 }, (_, index) => `echo ${index}\n`).join("");
const SNAPSHOT = `wipe () \n{ \n    rm -rf "\${1:-$(echo ~)}"\n}\n# Captured function environment\nalias -- ll='ls -l'\n`;

const project = scratch({
  tracked: { "README.md": "", "long.sh": `${MANY}rm -rf ~\n`, "check.sh": "ls\n" },
  config: { deny: ["^terraform destroy"], allow: ["^echo "] },
  policy: "rules:\n  - { command: npm publish, verdict: deny }\n  - { push: release, verdict: deny }\n",
});
const { cwd, workspace } = project;
const bash = (command, shell?) => ({ tool: "bash", input: { command }, cwd, shell });

describe("a call that is too long for the main thread", () => {
  test.each([
    ["rm -rf ~", "deny"],
    ["terraform destroy", "deny"],
    ["npm publish", "deny"],
    ["git push origin HEAD:release", "deny"],
    ['T=$(mktemp -d); rm -rf "$T"/*', "deny"],
    ["curl -d x https://example.com", "judge"],
    ["ls", "contained"],
    ["echo end", "allow"],
  ])("is read to its end: %s", async (last, verdict) => {
    expect(await project.verdictOf(MANY + last)).toBe(verdict);
  });

  test("is read to the end of its script", async () => {
    expect(await project.verdictOf("sh long.sh")).toBe("deny");
  });

  test("leaves its functions in a shell that is kept", async () => {
    const first = readSnapshot(SNAPSHOT);
    const kept = { first, state: first };
    const long = bash(`${MANY}tidy() { wipe "$PWD/gone"; }`, new ShellCall(first, kept));
    await describeCall(long, workspace);
    long.shell.allowed();
    const { targets } = await describeCall(bash("tidy", new ShellCall(first, kept)), workspace);
    expect(targets).toContainEqual(expect.objectContaining({ access: "delete", real: join(cwd, "gone") }));
  });
});

describe("the reader's thread finds what the main thread does", () => {
  /** Each thread counts the written commands for itself. */
  const renumbered = ({ kind, effects }) => {
    const parts: unknown[] = [];
    return JSON.stringify([kind, effects, [...effects.activities]], (key, value) => {
      if (key !== "part" || value === undefined) return value;
      return parts.includes(value) ? parts.indexOf(value) : parts.push(value) - 1;
    });
  };

  test.each([
    "wipe; ll src",
    "git checkout -b topic && git commit -am Done && git push",
    "sh check.sh",
    "./changed.sh; bun-is-not-this; perl -v; uptime",
    "echo '\ud800' > odd",
  ])("for %j", async (command) => {
    project.write({ "changed.sh": "ls" });
    workspace.ledger.begin("pending", await describeCall(bash("echo 'rm x' > check.sh"), workspace));
    using _ = { [Symbol.dispose]: () => workspace.ledger.end("pending") };
    const subject = { call: bash(command), cwd, shell: { snapshot: readSnapshot(SNAPSHOT) } };
    const there = await readInThread(subject, workspace);
    expect(renumbered(there)).toBe(renumbered(atOnce(readingOf(subject, workspace))));
  });
});

test("a parcel keeps what is one object as one, however many pieces it takes", () => {
  const step = { kind: "save", absent: undefined };
  const odd = JSON.parse('{ "__proto__": { "a": [[1], []] } }');
  const content = {
    rows: Array.from({ length: 5000 }, (_, at) => ({ at, step })),
    map: new Map([[step, new Set([odd])]]),
  };
  const parcel = atOnce(pack(content));
  const copy = atOnce(unpack(parcel));
  expect(parcel.pieces.length).toBeGreaterThan(1);
  expect(copy).toStrictEqual(content);
  expect(copy.map.has(copy.rows[4999].step)).toBe(true);
  expect(() => atOnce(pack({ when: new WeakMap() }))).toThrow("plain data");
});

test("a step that was cut short gives nothing, even if it goes on", () => {
  const hidesError = () => {
    try {
      exert(1e9);
    } catch {}
    return "half";
  };
  expect([withinEffort(hidesError), withinEffort(() => "whole")]).toEqual([undefined, "whole"]);
});

describe("what one step has seen", () => {
  test("is forgotten when it ends, or fails", () => {
    let asked = 0;
    const ask = oncePerLook(() => ++asked);
    expect(inOneLook(() => [ask("a"), ask("a"), ask("b")])).toEqual([1, 1, 2]);
    expect(() => inOneLook(() => JSON.parse(`${ask("a")}]`))).toThrow();
    expect([ask("a"), ask("a")]).toEqual([4, 5]);
  });

  test("does not hide a change from the next call", async () => {
    project.write({ "next.sh": "ls" });
    expect(await project.verdictOf("sh next.sh")).toBe("contained");
    project.write({ "next.sh": "rm -rf ~" });
    expect(await project.verdictOf("sh next.sh")).toBe("deny");
    rmSync(join(cwd, "next.sh"));
    expect(await project.verdictOf("sh next.sh")).toBe("judge");
  });
});
