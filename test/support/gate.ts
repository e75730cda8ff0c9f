// Runs the rules on a call in a scratch home and project. No command under test is ever executed.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe } from "../../src/action/describe.ts";
import { Configuration } from "../../src/config/configuration.ts";
import { STARTER_VALUES } from "../../src/config/starter.ts";
import { applyRules } from "../../src/rules/apply.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

const base = realpathSync(mkdtempSync(join(tmpdir(), "verdict-rules-")));
process.on("exit", () => rmSync(base, { recursive: true, force: true }));

/**
 * Makes a project at ~/work/project. Paths in `files`, `tracked` and `links` are relative to it, or start with ~/.
 * `tracked` files are committed to git; `files` are written afterwards. `config` goes over the starter config.
 */
export function scratch({ files = {}, tracked, links = {}, config = {}, policy } = {}) {
  const home = join(mkdtempSync(join(base, "case-")), "home");
  const cwd = join(home, "work", "project");
  const agentDir = join(home, ".omp", "agent");
  const locate = (path) => (path.startsWith("~/") ? join(home, path.slice(2)) : join(cwd, path));
  const write = (entries) => {
    for (const [path, text] of Object.entries(entries)) {
      mkdirSync(path.endsWith("/") ? locate(path) : dirname(locate(path)), { recursive: true });
      if (!path.endsWith("/")) writeFileSync(locate(path), text);
    }
  };
  mkdirSync(cwd, { recursive: true });
  if (tracked) {
    write(tracked);
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    for (const args of [
      ["init", "-qb", "main"],
      ["add", "."],
      [...identity, "commit", "-qm", "Start", "--allow-empty"],
    ]) {
      Bun.spawnSync(["git", ...args], { cwd, env: { PATH: process.env.PATH, HOME: home } });
    }
  }
  write({
    "~/.omp/agent/config/omp-verdict.json": JSON.stringify({ ...STARTER_VALUES, ...config }),
    ...files,
  });
  if (policy) write({ "~/.omp/agent/config/omp-verdict.yaml": policy });
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(locate(path)), { recursive: true });
    symlinkSync(target.startsWith("~/") ? locate(target) : target, locate(path));
  }
  // The files must be older than the session.
  Bun.sleepSync(2);
  const workspace = new Workspace({ home, agentDir });
  const configuration = new Configuration({
    agentDir,
    home,
    project: cwd,
    pluginsDir: join(home, ".omp", "plugins"),
  });

  /** `verdict` is allow, ask or deny from a rule; `contained` when Tier 1 may allow it; otherwise `judge`. */
  const check = async (input, tool = "bash") => {
    const call = { tool, input: typeof input === "string" ? { command: input } : input, cwd };
    const action = await describe(call, workspace);
    const settings = configuration.settings(cwd);
    const result = await applyRules(action, settings, { covering: () => undefined }, workspace);
    const verdict =
      result.ruling?.verdict ?? (result.triageable && result.containment.contained ? "contained" : "judge");
    return { ...result, action, verdict };
  };
  const verdictOf = async (input, tool) => (await check(input, tool)).verdict;
  return { home, cwd, agentDir, workspace, configuration, write, check, verdictOf };
}

let plain = null;

/** In a project that is empty unless `setUp` describes one, as for `scratch`. */
export function check(command, setUp) {
  plain ??= scratch();
  return (setUp ? scratch(setUp) : plain).check(command);
}

export async function verdictOf(command, setUp) {
  return (await check(command, setUp)).verdict;
}
