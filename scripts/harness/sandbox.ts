// Real omp in a throwaway HOME and project, with nothing of this machine's environment and no model but the scripted one.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Subprocess } from "bun";
import manifest from "../../package.json";
import { AGENT_MODEL, type JudgeScript, ScriptedModel } from "./model.ts";
import { OMP } from "./omp.ts";
import { play, type Scripts } from "./script.ts";

const CHECKOUT = resolve(import.meta.dir, "../..");

export interface SandboxOptions {
  readonly scripts: Scripts;
  /** Without one, no role names a judge. */
  readonly judge?: JudgeScript;
  /** The gate's config, as text or as a value. Without one, the gate writes its starter file. */
  readonly config?: string | object;
  /** Added to omp's `config.yml`. */
  readonly ompSettings?: object;
  /** Files of the project, by relative path. */
  readonly files?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
  /** False leaves the plugin unlinked. */
  readonly link?: boolean;
}

export interface Run {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

export class Sandbox implements AsyncDisposable {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "verdict-")));
  readonly home = join(this.root, "home");
  readonly project = join(this.home, "project");
  readonly agentDir = join(this.home, ".omp/agent");
  readonly configFile = join(this.agentDir, "config/omp-verdict.json");
  /** A copy of the package, so that no run can touch the checkout or be disturbed by work on it. */
  readonly plugin = join(this.root, "plugin");
  /** The command line that starts omp. */
  readonly omp: readonly string[] = [process.execPath, OMP.cli];
  readonly env: Readonly<Record<string, string>>;
  readonly model: ScriptedModel;
  readonly #children: Subprocess[] = [];

  static async create(options: SandboxOptions): Promise<Sandbox> {
    const sandbox = new Sandbox(options);
    if (options.link === false) return sandbox;
    const linked = await sandbox.run("plugin", "link", sandbox.plugin);
    if (linked.exitCode !== 0) throw new Error(`omp plugin link failed: ${linked.stderr}`);
    return sandbox;
  }

  private constructor({ scripts, judge, config, ompSettings, files = {}, env }: SandboxOptions) {
    this.model = new ScriptedModel(scripts, judge ?? (() => ({ status: 400 })));
    const temp = join(this.root, "tmp");
    const bin = join(this.root, "bin");
    const path = `${bin}:/usr/local/bin:/usr/bin:/bin`;
    this.env = { PATH: path, HOME: this.home, TMPDIR: temp, TERM: "xterm-256color", LANG: "C.UTF-8", ...env };
    for (const directory of [temp, bin, this.project]) mkdirSync(directory, { recursive: true });
    // npm installs Bun under another name, and omp looks for it on the PATH.
    symlinkSync(process.execPath, join(bin, "bun"));
    Bun.spawnSync(["git", "init", "--quiet"], { cwd: this.project, env: this.env });
    for (const [name, content] of Object.entries(files)) this.write(name, content);
    if (config !== undefined) this.write(this.configFile, config);
    this.#configureOmp(judge !== undefined, ompSettings);
    this.#copyPackage();
  }

  /** Paths are relative to the project. A value is written as JSON. */
  write(path: string, content: string | object): void {
    const file = resolve(this.project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }

  read(path: string): string {
    return readFileSync(resolve(this.project, path), "utf8");
  }

  has(path: string): boolean {
    return existsSync(resolve(this.project, path));
  }

  /** Starts omp with its three streams piped. */
  start(...args: string[]): Subprocess<"pipe", "pipe", "pipe"> {
    const child = Bun.spawn([...this.omp, ...args], {
      cwd: this.project,
      env: this.env,
      stdio: ["pipe", "pipe", "pipe"],
    });
    this.#children.push(child);
    return child;
  }

  /** Runs omp to its end, with nothing on standard input. */
  async run(...args: string[]): Promise<Run> {
    const child = this.start(...args);
    await child.stdin.end();
    const [stdout, stderr, exitCode] = await Promise.all([
      child.stdout.text(),
      child.stderr.text(),
      child.exited,
    ]);
    return { exitCode, stdout, stderr };
  }

  /** Plays a script with `omp -p`. */
  print(script: string, ...args: string[]): Promise<Run> {
    return this.run(...args, "-p", play(script));
  }

  /** Plays a script over RPC, and closes the connection when the agent's turn has ended. */
  async rpc(script: string, ...args: string[]): Promise<Run> {
    const child = this.start(...args, "--mode", "rpc");
    const stderr = child.stderr.text();
    child.stdin.write(`${JSON.stringify({ id: "1", type: "prompt", message: play(script) })}\n`);
    let stdout = "";
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
      stdout += chunk;
      if (stdout.includes('"type":"agent_end"')) await child.stdin.end();
    }
    return { exitCode: await child.exited, stdout, stderr: await stderr };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const child of this.#children) child.kill("SIGKILL");
    await Promise.all(this.#children.map((child) => child.exited));
    this.model.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** JSON is YAML, so both files are written as JSON. */
  #configureOmp(hasJudge: boolean, settings: object | undefined): void {
    const models = [AGENT_MODEL, "judge", "second-judge"].map((id) => ({ id }));
    this.write(join(this.agentDir, "models.yml"), {
      providers: { mock: { baseUrl: this.model.url, api: "openai-completions", apiKey: "unused", models } },
    });
    this.write(join(this.agentDir, "config.yml"), {
      // At its start omp asks providers for their models, even some that it has no key for, unless they are disabled.
      disabledProviders: OMP.providers,
      startup: { checkUpdate: false, setupWizard: false, quiet: true },
      marketplace: { autoUpdate: "off" },
      modelRoles: { default: `mock/${AGENT_MODEL}`, ...(hasJudge && { adjudicator: "mock/judge" }) },
      // `task` then waits for its subagents.
      async: { enabled: false },
      ...settings,
    });
  }

  #copyPackage(): void {
    for (const entry of ["package.json", ...manifest.files].filter((name) =>
      existsSync(join(CHECKOUT, name)),
    )) {
      cpSync(join(CHECKOUT, entry), join(this.plugin, entry), { recursive: true });
    }
    symlinkSync(join(CHECKOUT, "node_modules"), join(this.plugin, "node_modules"));
  }
}
