// Works out what an undo would change, and carries it out.
import { relative } from "node:path";
import { messageOf } from "../../../shared/errors.ts";
import { runGit } from "../../../shared/git.ts";
import {
  type FileState,
  isKept,
  newCallId,
  type Preview,
  type Retention,
  type Undone,
  type UndoTarget,
} from "../../../shared/undo.ts";
import { isSame } from "./changes.ts";
import type { Copies } from "./copies.ts";
import type { Call, Journal } from "./journal.ts";
import type { Keeper } from "./keeper.ts";
import { carryOut } from "./restore.ts";
import type { Snapshots } from "./snapshot.ts";
import { ABSENT, unkept } from "./states.ts";

const GIT_TIMEOUT_MS = 10_000;
const TEXTS_PREVIEWED = 20;
const MAX_TEXT_BYTES = 256 * 1024;
const LINK_MODE = 0o120000;

interface Plan {
  readonly call: Call;
  readonly steps: readonly Preview[];
}

interface Parts {
  readonly journal: Journal;
  readonly snapshots: Snapshots;
  readonly copies: Copies;
  readonly keeper: Keeper;
}

export class Undoer {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async preview(target: UndoTarget, retention: Retention): Promise<Preview[]> {
    const steps = [...((await this.#plan(target, retention))?.steps ?? [])];
    for (const [index, step] of steps.slice(0, TEXTS_PREVIEWED).entries()) {
      const [now, wanted] = await Promise.all([this.#textOf(step.now), this.#textOf(step.wanted)]);
      if (now !== undefined && wanted !== undefined) steps[index] = { ...step, texts: [now, wanted] };
    }
    return steps;
  }

  async undo(target: UndoTarget, retention: Retention): Promise<Undone | undefined> {
    const { keeper, copies } = this.#parts;
    const plan = await this.#plan(target, retention);
    if (!plan) return undefined;
    const { call, steps } = plan;
    const id = newCallId();
    const label = `undo ${"id" in target ? target.id : relative(call.cwd, target.path)}`;
    const named = steps.map(({ path }) => ({ path, recursive: false, required: true }));
    const trouble = await keeper.begin({ id, label, cwd: call.cwd, scope: { named }, retention });
    if (trouble) {
      await keeper.end(id);
      throw new Error(
        `nothing was undone, since ${trouble.path} would be lost: it ${trouble.why}. Move it away first`,
      );
    }

    const outcome = await carryOut(steps, copies);
    await keeper.end(id);
    return { call: { id: call.id, label: call.label, cwd: call.cwd }, id, ...outcome };
  }

  async #plan(target: UndoTarget, retention: Retention): Promise<Plan | undefined> {
    const { journal, keeper } = this.#parts;
    await keeper.endAbandoned();
    if ("id" in target) {
      const call = journal.get(target.id);
      return call && { call, steps: await this.#steps(statesBefore(call), retention) };
    }
    for await (const call of journal.newestFirst(target.path)) {
      const states = statesBefore(call).filter(
        ([path, state]) => state.kind !== "absent" && `${path}/`.startsWith(`${target.path}/`),
      );
      const steps = await this.#steps(states, retention);
      if (steps.some(({ wanted }) => isKept(wanted))) return { call, steps };
    }
    return undefined;
  }

  /** Only the paths that are not in these states already. */
  async #steps(states: readonly [string, FileState][], retention: Retention): Promise<Preview[]> {
    const { snapshots, copies } = this.#parts;
    const current = await snapshots.of(
      states.map(([path]) => path),
      retention,
    );
    const steps: Preview[] = [];
    for (const [path, state] of states.toSorted(([one], [other]) => (one < other ? -1 : 1))) {
      const now = current[path] ?? ABSENT;
      const wanted = state.kind === "committed" ? await this.#fromGit(path, state, now) : state;
      if (isSame(now, wanted)) continue;
      const fault =
        state.kind === "file" && (await copies.read(state.hash).then(() => false as const, messageOf));
      steps.push({ path, now, wanted: fault ? unkept(`cannot be read back: ${fault}`, undefined) : wanted });
    }
    copies.record();
    return steps;
  }

  /** As a checkout would write it. Git only knows whether a file is executable, so the rest of the mode stays. */
  async #fromGit(path: string, state: FileState & { kind: "committed" }, now: FileState): Promise<FileState> {
    const form = state.mode === LINK_MODE ? ["blob"] : ["--filters", `--path=${relative(state.root, path)}`];
    const content = await runGit(["cat-file", ...form, state.blob], {
      cwd: state.root,
      timeoutMs: GIT_TIMEOUT_MS,
    });
    if (!content) return unkept("is no longer in git", undefined);
    if (state.mode === LINK_MODE) return { kind: "link", to: content.toString() };
    const keepsMode = now.kind === "file" && (now.mode & 0o100) === (state.mode & 0o100);
    return {
      kind: "file",
      mode: keepsMode ? now.mode : state.mode & 0o777,
      hash: await this.#parts.copies.add(content),
    };
  }

  async #textOf(state: FileState): Promise<string | undefined> {
    if (state.kind !== "file") return state.kind === "absent" ? "" : undefined;
    const content = await this.#parts.copies.read(state.hash).catch(() => undefined);
    return content && content.length <= MAX_TEXT_BYTES && !content.includes(0)
      ? content.toString()
      : undefined;
  }
}

/** Of a call that still runs, all that it may change. */
function statesBefore(call: Call): [string, FileState][] {
  return "changes" in call
    ? call.changes.map(({ path, before }) => [path, before])
    : Object.entries(call.before.states);
}
