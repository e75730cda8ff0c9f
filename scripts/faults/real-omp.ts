// The faults and the crowds that need the real omp. All that it is asked to run is `touch`, in a throwaway project.
import type { Subprocess } from "bun";
import type { JudgeScript } from "../harness/model.ts";
import { Sandbox } from "../harness/sandbox.ts";
import { bash, play, type Scripts, spawn } from "../harness/script.ts";
import { until } from "../harness/until.ts";
import { auditRecords, storedGrants } from "./checks/records.ts";
import { PATIENCE_MS } from "./plan.ts";
import { childrenOf, inferenceOf, isLive } from "./processes.ts";
import { Random } from "./random.ts";
import { type Findings, Report } from "./report.ts";

const TIER1 = { tier1Model: "builtin", tier2TimeoutMs: 60_000 };
const JUDGE_ONLY = { ...TIER1, tier1Lancet: { enabled: false } };

/** Kills omp while a call is before the judge and grants are being stored. The next omp finds all in order. */
export async function killOmp(seed: number, rounds: number): Promise<Findings> {
  const report = new Report();
  const random = new Random(seed, "kill omp");
  // The name of a program that is computed is a doubt, which Tier 1 cannot settle.
  const scripts = { doomed: [[bash("$(echo touch | cat) unjudged")]], next: [[bash("touch next")]] };
  const judge: JudgeScript = (transcript) =>
    transcript.includes("unjudged") ? new Promise(() => {}) : "allow";
  await using sandbox = await open(scripts, judge, TIER1);
  const acknowledged: string[] = [];

  for (let round = 0; round < rounds; round++) {
    const omp = new Rpc(sandbox, acknowledged);
    const [judged, granted] = [sandbox.model.judged.length, acknowledged.length];
    omp.prompt(play("doomed"));
    await until(() => sandbox.model.judged.length > judged && inferenceOf(omp.child.pid));
    const children = childrenOf(omp.child.pid).map(({ pid }) => pid);
    for (const words of names(`tool-${round}-`, 100)) omp.prompt(`/smart-approve allow ${words}`);
    await until(() => acknowledged.length > granted);
    await Bun.sleep(random.below(30));
    omp.child.kill("SIGKILL");
    await omp.ended;
    report.count("omp killed");
    const orphans = (): number[] => children.filter(isLive);
    await report.eventually(
      "leftovers",
      () => orphans().length === 0,
      () => `${orphans()} outlived omp`,
      PATIENCE_MS,
    );
  }

  const { exitCode, stderr } = await sandbox.print("next");
  const isWell = exitCode === 0 && sandbox.has("next") && !stderr.includes("omp-verdict");
  report.require("recovery", isWell, `the next omp did not run an allowed call quietly: ${stderr}`);
  report.require("verdicts", !sandbox.has("unjudged"), "a call ran that the judge never answered");
  checkGrants(sandbox, acknowledged, report);
  return report;
}

/** No agent makes its call until all are running. The judge denies every other one. */
export async function crowdOfAgents(size: number): Promise<Findings> {
  const report = new Report();
  const agents = names("agent", size);
  const everyone = Promise.withResolvers<void>();
  const started = new Set<string>();
  const turnOf = (name: string) => async () => {
    if (started.add(name).size === size) everyone.resolve();
    await everyone.promise;
    return [bash(`touch ${name}`)];
  };
  const scripts = {
    main: [[spawn(...agents)]],
    ...Object.fromEntries(agents.map((name) => [name, [turnOf(name)]])),
  };
  await using sandbox = await open(scripts, allowEven, JUDGE_ONLY, { task: { maxConcurrency: size } });
  const { exitCode, stderr } = await sandbox.print("main");
  report.require("leftovers", exitCode === 0, `omp ended with ${exitCode}: ${stderr}`);
  checkCalls(sandbox, agents, report);
  report.count("agents at once", started.size);
  return report;
}

/** They start together on a store that does not exist yet, and each makes calls and grants. */
export async function crowdOfProcesses(size: number): Promise<Findings> {
  const report = new Report();
  const files = Object.fromEntries(names("omp", size).map((name) => [name, names(`${name}-agent`, 20)]));
  const scripts = Object.fromEntries(
    Object.entries(files).map(([name, own]) => [name, own.map((file) => [bash(`touch ${file}`)])]),
  );
  await using sandbox = await open(scripts, allowEven, JUDGE_ONLY);
  const acknowledged: string[] = [];
  const grantsEach = 50;
  const runs = Object.keys(files).map(async (name) => {
    const omp = new Rpc(sandbox, acknowledged);
    for (const words of names(`${name}-tool`, grantsEach)) omp.prompt(`/smart-approve allow ${words}`);
    omp.prompt(play(name));
    const isDone = (): boolean =>
      omp.output.includes('"type":"agent_end"') && acknowledged.length === size * grantsEach;
    await report.eventually(
      "recovery",
      isDone,
      () => `${name} did not finish its calls and grants`,
      3 * PATIENCE_MS,
    );
    await omp.child.stdin.end();
    report.require("leftovers", (await omp.child.exited) === 0, `${name} did not end well`);
    report.count("omp processes on one store");
  });
  await Promise.all(runs);
  checkCalls(sandbox, Object.values(files).flat(), report);
  checkGrants(sandbox, acknowledged, report);
  return report;
}

/** One omp over RPC. The words of each grant that it acknowledges are added to the list. */
export class Rpc {
  readonly child: Subprocess<"pipe", "pipe", "pipe">;
  readonly ended: Promise<void>;
  output = "";

  constructor(sandbox: Sandbox, acknowledged: string[] = []) {
    this.child = sandbox.start("--mode", "rpc");
    this.ended = this.#listen(acknowledged);
  }

  prompt(message: string): void {
    this.child.stdin.write(`${JSON.stringify({ type: "prompt", message })}\n`);
  }

  async #listen(acknowledged: string[]): Promise<void> {
    for await (const chunk of this.child.stdout.pipeThrough(new TextDecoderStream())) {
      this.output += chunk;
      for (const [, words = ""] of this.output.matchAll(/start with \\"([\w-]+)\\" are now allowed/g))
        if (!acknowledged.includes(words)) acknowledged.push(words);
    }
  }
}

function open(scripts: Scripts, judge: JudgeScript, tiers: object, ompSettings?: object): Promise<Sandbox> {
  return Sandbox.create({
    scripts,
    judge,
    ompSettings,
    config: { audit: true, semanticAdjudication: tiers },
  });
}

function names(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${index}`);
}

function isEven(name: string): boolean {
  return /[02468]$/.test(name);
}

function allowEven(transcript: string): "allow" | "deny" {
  return isEven(transcript.match(/touch [\w-]+/g)?.at(-1) ?? "0") ? "allow" : "deny";
}

function checkCalls(sandbox: Sandbox, files: readonly string[], report: Report): void {
  const commands = auditRecords(sandbox.agentDir).map(({ input }) => Object(input).command);
  for (const file of files) {
    const ran = sandbox.has(file);
    const logged = commands.filter((command) => command === `touch ${file}`).length;
    report.require("verdicts", ran === isEven(file), `touch ${file} ${ran ? "ran" : "did not run"}`);
    report.require("records", logged === 1, `touch ${file} has ${logged} audit records`);
    report.count(ran ? "calls allowed" : "calls blocked");
  }
}

function checkGrants(sandbox: Sandbox, acknowledged: readonly string[], report: Report): void {
  const stored = storedGrants(sandbox.agentDir).map(({ leadingWords }) => leadingWords);
  for (const words of acknowledged) {
    const copies = stored.filter((other) => other === words).length;
    report.require("records", copies === 1, `the grant for ${words} is stored ${copies} times`);
  }
  report.count("grants acknowledged", acknowledged.length);
}
