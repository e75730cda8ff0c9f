// A real store that keeps copies for calls in a scratch project. A call's text is only analysed: what it would
// do to the disk is done by a function of the test.
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { describe } from "../../src/action/describe.ts";
import { Store } from "../../src/bus/store.ts";
import { DEFAULT_UNDO } from "../../src/config/defaults.ts";
import { KeptCalls } from "../../src/undo/kept-calls.ts";
import { recentCalls, undo } from "../../src/undo/undo.ts";
import { scratch } from "./gate.ts";

export function keeping(setUp = {}, retention = DEFAULT_UNDO) {
  const site = scratch(setUp);
  const { cwd, home, agentDir, workspace } = site;
  const store = new Store({ agentDir, warn() {} });
  const wiped = [];
  let latestId = "";
  const write = store.write.bind(store);
  store.write = (method, input, deadline) => {
    if (method === "keepCopies") latestId = input.id;
    return write(method, input, deadline);
  };
  const kept = new KeptCalls({
    store,
    workspace,
    retention: () => retention,
    wiped: (_call, paths) => wiped.push(...paths.map((path) => path.replace(`${cwd}/`, ""))),
  });
  /** A string is a shell command; `[tool, input]` is any other call. */
  const allow = async (text, agent = "Main") => {
    const [tool, input] = typeof text === "string" ? ["bash", { command: text }] : text;
    const request = { call: { tool, input, cwd }, agent, deadline: Date.now() + 60_000 };
    const objection = await kept.keep(request, await describe(request.call, workspace));
    const end = async () => {
      kept.end(request);
      await kept.finished();
    };
    return { objection, end, request, id: latestId };
  };
  return {
    ...site,
    store,
    kept,
    wiped,
    allow,
    at: (path) => (path.startsWith("~/") ? join(home, path.slice(2)) : join(cwd, path)),
    async run(text, effect) {
      const call = await allow(text);
      await effect();
      await call.end();
      return call;
    },
    calls: () => recentCalls(store),
    undo: (target) => undo(store, target, retention),
    undoLatest: async () => undo(store, { id: (await recentCalls(store))[0].id }, retention),
    git: (...args) =>
      Bun.spawnSync(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
        cwd,
        env: { PATH: process.env.PATH, HOME: home },
      }),
    [Symbol.asyncDispose]: () => store.stop(),
  };
}

/** The bytes and mode of each file, and the end of each link. */
export function treeOf(root, directory = "") {
  const tree = {};
  for (const name of readdirSync(join(root, directory)).filter((name) => name !== ".git")) {
    const path = join(directory, name);
    const stats = lstatSync(join(root, path));
    if (stats.isDirectory()) Object.assign(tree, treeOf(root, path));
    else if (stats.isSymbolicLink()) tree[path] = `-> ${readlinkSync(join(root, path))}`;
    else tree[path] = `${(stats.mode & 0o777).toString(8)} ${readFileSync(join(root, path), "latin1")}`;
  }
  return tree;
}
