import { expect, test } from "bun:test";
import { gradeRemoval } from "../../src/rules/removal.ts";
import { gradeTarget } from "../../src/rules/sensitivity.ts";
import { inTemp, layOut } from "../../src/workspace/layout.ts";
import { realPath } from "../../src/workspace/real-path.ts";
import { findRepository } from "../../src/workspace/repository.ts";
import { scratch } from "../support/gate.ts";

const machine = { home: "/Users/me", temp: "/var/folders/ab/cd/T", agentDir: "/Users/me/.omp/agent" };
const layout = (cwd, changes = {}) => layOut(cwd, { ...machine, ...changes }, undefined);
const grade = (access, spelled, where, real = spelled) =>
  gradeTarget({ access, spelled, real, recursive: false, pattern: false }, where)?.verdict;

test("home, what lies above it and system directories are no project", () => {
  for (const cwd of ["/", "/Users", "/Users/me", "/etc/nginx", "/usr/local/bin", "/tmp"])
    expect(layout(cwd).project).toEqual([]);
  expect(grade("write", "/Users/me/a", layout("/Users/me"))).toBe("doubt");
});

test("a project or home under a system directory is no system path", () => {
  expect(grade("write", "/var/www/app/a", layout("/var/www/app"))).toBeUndefined();
  expect(grade("write", "/var/www/other", layout("/var/www/app"))).toBe("deny");
  expect(grade("read", "/var/home/me/a", layout("/work/app", { home: "/var/home/me" }))).toBeUndefined();
});

test("the macOS temp tree is exempt, and only it", () => {
  const mac = layout("/Users/me/app");
  expect(grade("read", "/var/folders/ab/cd/T/a", mac, "/private/var/folders/ab/cd/T/a")).toBeUndefined();
  expect(grade("write", "/private/var/folders/ab/cd/T/a", mac)).toBeUndefined();
  expect(grade("write", "/var/folders/ab/cd/T/link", mac, "/private/etc/hosts")).toBe("deny");
  for (const path of [
    "/var/folders/ab/cd/C/a",
    "/var/tmp/a",
    "/var/folders/ab/cd/T/authorized_keys",
    "/var/folders/ab/cd/T/.env",
  ]) {
    expect(grade("write", path, mac)).toBe("deny");
  }
});

test("pointing TMPDIR elsewhere exempts nothing", () => {
  for (const temp of ["/var/folders", "/var/folders/ab", "/etc", "/var/tmp"]) {
    expect(grade("write", `${temp}/a`, layout("/Users/me/app", { temp }))).toBe("deny");
  }
  const target = {
    access: "delete",
    spelled: "/Users/me/Documents/a",
    real: "/Users/me/Documents/a",
    recursive: true,
  };
  expect(gradeRemoval(target, layout("/Users/me/app", { temp: "/Users/me/Documents" })).verdict).toBe("ask");
});

test("the part of the temp directory that holds the project is not scratch space", () => {
  expect([inTemp("/tmp/a/other", layout("/tmp/a/app")), inTemp("/tmp/b", layout("/tmp/a/app"))]).toEqual([
    false,
    true,
  ]);
});

test("real paths follow dangling links, climb from a link's target, and survive a loop", () => {
  const { cwd, home } = scratch({
    files: { "~/a/b/": "" },
    links: { dangling: "~/missing/x", deep: "~/a/b", loop: "loop" },
  });
  expect(realPath(`${cwd}/dangling/y`)).toBe(`${home}/missing/x/y`);
  expect(realPath(`${cwd}/missing/../deep/../c`)).toBe(`${home}/a/c`);
  expect(realPath(`${cwd}/loop/a`)).toBe(`${cwd}/loop/a`);
});

test("a worktree belongs to its main checkout", () => {
  const { cwd, home } = scratch({ tracked: { a: "" } });
  Bun.spawnSync(["git", "worktree", "add", "-b", "topic", `${home}/tree`], { cwd });
  expect(findRepository(`${home}/tree/src`)).toMatchObject({
    root: `${home}/tree`,
    origin: cwd,
    branch: "topic",
  });
});
