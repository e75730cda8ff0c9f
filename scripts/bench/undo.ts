// What keeping copies adds to a call. The calls are only analysed; the benchmark itself makes their changes.
import { describe } from "../../src/action/describe.ts";
import { Store } from "../../src/bus/store.ts";
import { DEFAULT_UNDO } from "../../src/config/defaults.ts";
import type { GateRequest } from "../../src/gate/ports.ts";
import { KeptCalls } from "../../src/undo/kept-calls.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { bash, type Call, write } from "../harness/script.ts";
import { atMost, type Figure, type Options, rounded } from "./figure.ts";
import { median, range, threadClock, timed, wallClock } from "./measure.ts";

const AGENTS = 32;
const CHANGED_FILES = 10;
const TESTS = bash("npm test");

const fileNumbered = (index: number): string => `src/${Math.floor(index / 50)}/${index}.ts`;

export async function* undo({ scale }: Options): AsyncGenerator<Figure> {
  for (const files of [5000, 100_000]) {
    const size = `${rounded(files * scale)} files`;
    const isTarget = files === 5000;
    await using project = await Project.create(files * scale, { inGit: true });
    const edit = (index: number) => project.call(write(fileNumbered(index), ""), index);
    const sweep = (agent = 0) => project.call(TESTS, agent);

    yield figure(`First sweep, ${size}`, [await sweep()]);
    yield figure(
      `Sweep, ${size}`,
      await inTurn(isTarget ? 100 * scale : 10, () => sweep()),
      isTarget ? 30 : undefined,
    );
    const together = await inTurn(5, () => Promise.all(range(AGENTS).map(sweep)));
    yield figure(`Sweep by ${AGENTS} agents at once, ${size}`, together.flat());
    if (!isTarget) continue;
    yield figure("Copy before an edit", await inTurn(300 * scale, (index) => edit(AGENTS + index)), 3);
    const edits = await inTurn(10, () => Promise.all(range(AGENTS).map(edit)));
    yield figure(`Copy before an edit by ${AGENTS} agents at once`, edits.flat());
  }

  await using project = await Project.create(5000 * scale, { inGit: false });
  const size = `${rounded(5000 * scale)} files outside git`;
  const first = project.call(TESTS, 0);
  const stallMs = await project.longestStall(first);
  yield figure(`First sweep, ${size}`, [await first]);
  yield { name: "Longest wait for the grants meanwhile", measured: `${rounded(stallMs)} ms` };
  yield figure(`Sweep, ${size}`, await inTurn(10, () => project.call(TESTS, 0)));
}

/** In milliseconds. */
interface Cost {
  readonly waited: number;
  readonly mainThread: number;
  readonly afterwards: number;
}

function figure(name: string, costs: readonly Cost[], mostMs?: number): Figure {
  const p50 = (part: keyof Cost): number => median(costs.map((cost) => cost[part]));
  return {
    name: costs.length > 1 ? `${name}, p50` : name,
    measured: `${rounded(p50("waited"))} ms (main thread ${rounded(p50("mainThread"))} ms; recording afterwards ${rounded(p50("afterwards"))} ms)`,
    target: mostMs === undefined ? undefined : atMost(mostMs, p50("waited"), " ms"),
  };
}

async function inTurn<Result>(times: number, work: (index: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const index of range(times)) results.push(await work(index));
  return results;
}

/** Files of 1.5 KB, ten of them changed. */
class Project implements AsyncDisposable {
  readonly #site: Sandbox;
  readonly #store: Store;
  readonly #workspace: Workspace;
  readonly #kept: KeptCalls;

  static async create(files: number, { inGit }: { inGit: boolean }): Promise<Project> {
    const site = await Sandbox.create({ scripts: {}, link: false });
    const project = new Project(site);
    for (const index of range(files)) project.#change(index);
    // Some file systems stamp whole seconds, so git and the store both read a younger file again.
    await Bun.sleep(1100);
    const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
    const setUp = inGit
      ? Bun.$`git add . && git ${identity} commit -qm Start && sync`
      : Bun.$`rm -r .git && sync`;
    await setUp.cwd(site.project).env(site.env);
    for (const index of range(CHANGED_FILES)) project.#change(index);
    await Promise.all([project.#store.refresh(), Bun.sleep(1100)]);
    return project;
  }

  private constructor(site: Sandbox) {
    this.#site = site;
    this.#store = new Store({ agentDir: site.agentDir, warn: console.error });
    this.#workspace = new Workspace({ home: site.home });
    this.#kept = new KeptCalls({
      store: this.#store,
      workspace: this.#workspace,
      retention: () => DEFAULT_UNDO,
      wiped() {},
    });
  }

  /** The agent of this number makes a call that changes the file of this number. */
  async call({ tool, input }: Call, index: number): Promise<Cost> {
    const call = { tool, input, cwd: this.#site.project };
    const request = { call, agent: `agent${index}`, deadline: Date.now() + 60_000 } as unknown as GateRequest;
    const action = await describe(call, this.#workspace);
    const started = threadClock();
    const waited = await timed(wallClock, async () => {
      const objection = await this.#kept.keep(request, action);
      if (objection) throw new Error(objection.reason);
    });
    const mainThread = threadClock() - started;
    this.#change(index);
    this.#kept.end(request);
    return { waited, mainThread, afterwards: await timed(wallClock, () => this.#kept.finished()) };
  }

  /** How long the store keeps its other work waiting, at worst, until `work` has ended. */
  async longestStall(work: Promise<unknown>): Promise<number> {
    let longest = 0;
    while (Bun.peek.status(work) === "pending") {
      longest = Math.max(longest, await timed(wallClock, () => this.#store.refresh()));
      await Bun.sleep(5);
    }
    return longest;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#store.stop();
    await this.#site[Symbol.asyncDispose]();
  }

  #change(index: number): void {
    this.#site.write(fileNumbered(index), `// ${crypto.randomUUID()}\n${"export {};\n".repeat(133)}`);
  }
}
