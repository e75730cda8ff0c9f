// Finds out in which of omp's shells an agent's bash call will run.
import { readFileSync } from "node:fs";
import type { ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { Stamp } from "../../shared/stamp.ts";
import type { ToolCall } from "../action/action.ts";
import type { KeptShell } from "../shell/kept-state.ts";
import { ShellCall } from "../shell/shell-call.ts";
import { NO_SNAPSHOT, readSnapshot } from "../shell/snapshot.ts";
import { type Omp, type OmpAgent, settingOf } from "./omp.ts";

/** omp makes one snapshot for all its agents. */
let snapshot = { text: "", state: NO_SNAPSHOT };
/** Of the file that `snapshot` was read from. */
let stamp: Stamp | undefined;
/** omp tries again at each command when the user's .bashrc is too slow, and the gate need not wait for it twice. */
let snapshotTimeoutMs: number | undefined;

export class AgentShell {
  readonly #omp: Omp;
  readonly #agent: OmpAgent;
  /** By session, since omp keeps the shell of one that is left and later resumed. */
  readonly #kept = new Map<string, KeptShell>();

  constructor(omp: Omp, agent: OmpAgent) {
    this.#omp = omp;
    this.#agent = agent;
  }

  async forCall({ tool, input }: ToolCall, context: ExtensionContext): Promise<ShellCall | undefined> {
    if (tool !== "bash") return undefined;
    const first = await this.#snapshot().catch(() => undefined);
    if (!first || !(await this.#isKept(Object(input)))) return new ShellCall(first);
    const sessionId = context.sessionManager.getSessionId();
    const kept = this.#kept.get(sessionId) ?? { first, state: first };
    this.#kept.set(sessionId, kept);
    return new ShellCall(first, kept);
  }

  /** omp would make it only as the first command starts, which is after the verdict. It then uses this same one. */
  async #snapshot(): Promise<KeptShell["state"]> {
    const { shell, env } = this.#omp.agent.settings.getShellConfig();
    if (!/bash[^/\\]*$/i.test(shell)) return NO_SNAPSHOT;
    const { getOrCreateSnapshot } = await this.#omp.shellSnapshots();
    const path = await getOrCreateSnapshot(shell, env, snapshotTimeoutMs);
    snapshotTimeoutMs = path === null ? 1 : undefined;
    return path === null ? NO_SNAPSHOT : snapshotAt(path);
  }

  /** A call gets a shell of its own when omp runs it as a job, or hands it to an editor's terminal. */
  async #isKept(input: { async?: unknown; pty?: unknown; cwd?: unknown }): Promise<boolean> {
    const { session, settings } = this.#agent;
    if (input.async === true) return false;
    if (input.pty) return true;
    if (session?.clientBridge?.capabilities.terminal && !String(input.cwd).includes("://")) return false;
    const asJob = (await settingOf(this.#omp, settings, "bash.autoBackground.enabled"))?.get();
    return asJob !== true || session?.asyncJobManager?.atCapacity !== false;
  }
}

function snapshotAt(path: string): KeptShell["state"] {
  const looked = stamp?.path === path ? stamp : new Stamp(path);
  // It is only kept once the reading has succeeded.
  stamp = undefined;
  const text = looked.moved() ? readFileSync(path, "utf8") : snapshot.text;
  if (text !== snapshot.text) snapshot = { text, state: readSnapshot(text) };
  stamp = looked;
  return snapshot.state;
}
