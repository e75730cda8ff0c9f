// omp's terminal UI, driven through a tmux server of its own.
import { test } from "bun:test";
import { join } from "node:path";
import type { Sandbox } from "../../scripts/harness/sandbox.ts";
import { until } from "../../scripts/harness/until.ts";
import { REACTION_MS } from "../../src/host/terminal/keyboard.ts";

/** Skipped where tmux is missing, except in CI, which installs it. */
export const terminalTest = test.skipIf(!Bun.which("tmux") && !process.env.CI);

export class Terminal implements AsyncDisposable {
  readonly #sandbox: Sandbox;
  /** omp's process id. */
  pid = 0;

  /** Resolves once the gate's footer shows. */
  static async open(sandbox: Sandbox, { args = [] as string[], columns = 80, rows = 40 } = {}) {
    const terminal = new Terminal(sandbox);
    const size = ["-x", `${columns}`, "-y", `${rows}`];
    const command = ["-c", sandbox.project, ...sandbox.omp, ...args];
    terminal.pid = Number(
      terminal.#tmux("new-session", "-d", "-P", "-F", "#{pane_pid}", ...size, ...command),
    );
    await terminal.sees(/auto mode o(n|ff)/).catch(async (error) => {
      await terminal[Symbol.asyncDispose]();
      throw error;
    });
    return terminal;
  }

  private constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  screen(...flags: string[]) {
    return this.#tmux("capture-pane", "-p", ...flags);
  }

  /** The screen, once it shows the text. */
  sees(text: string | RegExp) {
    const probe = () => {
      const screen = this.screen();
      return (typeof text === "string" ? screen.includes(text) : text.test(screen)) ? screen : undefined;
    };
    return until(probe, () => `${text} on this screen:\n${this.screen()}`);
  }

  /** The screen, once the text has left it. */
  loses(text: string) {
    const probe = () => [this.screen()].find((screen) => !screen.includes(text));
    return until(probe, () => `${text} to leave this screen:\n${this.screen()}`);
  }

  /** Keys by tmux's names: `Enter`, `Down`, `Escape`, `C-d`. */
  press(...keys: string[]) {
    this.#tmux("send-keys", ...keys);
  }

  type(text: string) {
    this.#tmux("send-keys", "-l", "--", text);
  }

  /** Sends a prompt or a slash command. It is pasted, so that no completion popup takes the Enter. */
  async submit(text: string) {
    this.type(`\x1b[200~${text} \x1b[201~`);
    const inEditor = `╰─ ${text}`;
    await this.sees(inEditor);
    this.press("Enter");
    await this.loses(inEditor);
  }

  /** Whether the terminal has been alerted. tmux keeps the flag for a window that nobody is looking at. */
  hasRung() {
    return this.#tmux("display-message", "-p", "#{window_bell_flag}").trim() === "1";
  }

  resize(columns: number, rows: number) {
    this.#tmux("resize-window", "-x", `${columns}`, "-y", `${rows}`);
  }

  /** Moves down to a dialog's choice and takes it, no sooner than a person could. */
  async choose(label: string) {
    await this.sees(label);
    // What was seen may have been the last of an earlier dialog, so the wait allows for the next to open.
    await Bun.sleep(2 * REACTION_MS);
    const lines = (await this.sees(label)).split("\n");
    const first = lines.findLastIndex((line) => line.includes("❯"));
    const wanted = lines.findIndex((line, index) => index >= first && line.includes(label));
    this.press(...Array(wanted - first).fill("Down"), "Enter");
  }

  async [Symbol.asyncDispose]() {
    this.#tmux("kill-server");
    await until(() => !isRunning(this.pid));
  }

  #tmux(...args: string[]) {
    const { root, env } = this.#sandbox;
    return Bun.spawnSync(["tmux", "-u", "-f", "/dev/null", "-S", join(root, "tmux"), ...args], {
      env,
    }).stdout.toString();
  }
}

/** A zombie has ended, even where nothing reaps it. */
export function isRunning(pid: number) {
  return /^[^Z]/.test(
    Bun.spawnSync(["ps", "-o", "stat=", "-p", `${pid}`])
      .stdout.toString()
      .trim(),
  );
}
