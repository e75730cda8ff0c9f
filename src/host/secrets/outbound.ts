// What is on its way to one agent's model. omp passes a text on when a handler fails, so nothing here throws.
import { setImmediate } from "node:timers/promises";
import type {
  ExtensionAPI,
  ExtensionContext,
  ToolResultEvent,
  ToolResultEventResult,
} from "@oh-my-pi/pi-coding-agent";
import { messageOf } from "../../../shared/errors.ts";
import { stringsIn } from "../../../shared/strings.ts";
import { isDeclaredPublic } from "../../rules/policy.ts";
import { describe, textsOf } from "../../secrets/filled-call.ts";
import { type PatchScope, patchScopeOf, withoutSecretPatches } from "../../secrets/patch-lines.ts";
import { type SearchScope, searchScopeOf, withoutSecretLines } from "../../secrets/search-lines.ts";
import type { IsPublic } from "../../secrets/secret-files.ts";
import { LABEL } from "../../secrets/vault.ts";
import { realPath } from "../../workspace/real-path.ts";
import { readText } from "../../workspace/text-file.ts";
import { type OmpAgent, withUsersPlaceholders } from "../omp.ts";
import type { OpenCall } from "../open-calls.ts";
import type { Thread } from "../thread.ts";
import { textSlots } from "./messages.ts";
import { callsWithForgotten } from "./resumed.ts";
import { hideInTitles } from "./session-hooks.ts";

/** omp waits 30 s for a handler. */
const PATIENCE_MS = 20_000;
/** To hash more at once would pause omp, which sends a model far less than this anyway. */
const LONGEST_HASHED = 4_000_000;
const MOST_PUBLIC_FILES = 8;
const LOOKS_PER_TURN = 20;
const NOTE = `[omp-verdict: each $$${LABEL}_…$$ stands for a secret. Copy it exactly as it is, and the real value is put back when your call runs.]`;
/** What omp says when there is nothing to show. */
const NOTHING: Readonly<Record<string, string>> = {
  grep: "No matches found",
  ast_grep: "No matches found",
  bash: "(no output)",
};
/** These give what an earlier call has printed. */
const LATER_OUTPUT = /^(hub|wait)$|\b(artifact|proc):\/\//;

/** How the lines of secret files may have come into a text. */
interface Scope {
  readonly search?: SearchScope;
  readonly patch?: PatchScope;
}

export function registerOutbound(pi: ExtensionAPI, of: (context: ExtensionContext) => Outbound): void {
  pi.on("context", ({ messages }, context) => of(context).onMessages(messages, context));
  // To listen for `session_before_compact` instead would stop omp from compacting in the background.
  pi.on("session.compacting", ({ messages }, context) =>
    of(context).onMessages([...messages, ...context.sessionManager.getBranch()], context),
  );
  pi.on("session_before_tree", ({ preparation }, context) =>
    of(context).onMessages(preparation.entriesToSummarize, context),
  );
  pi.on("before_agent_start", async ({ systemPrompt }, context) => {
    const hidden = await Promise.all(systemPrompt.map((text) => of(context).onText(text, context.cwd)));
    return Bun.deepEquals(hidden, systemPrompt) ? undefined : { systemPrompt: hidden };
  });
}

export class Outbound {
  readonly #thread: Thread;
  readonly #agent: OmpAgent;
  /** By a text's hash: what it became, or undefined if it is clean. The history must not change between requests. */
  readonly #seen = new Map<number | bigint, string | undefined>();
  /** The id of the session whose earlier secrets have been looked for. */
  #relearnt: string | undefined;

  constructor(thread: Thread, agent: OmpAgent) {
    this.#thread = thread;
    this.#agent = agent;
    if (agent.session) hideInTitles(agent.session, (text) => this.onText(text, thread.cwd));
  }

  async onResult(
    event: ToolResultEvent,
    cwd: string,
    call?: OpenCall,
  ): Promise<ToolResultEventResult | undefined> {
    if (!this.#thread.isOn) return undefined;
    const { toolName, toolCallId, input, isError } = event;
    const deadline = Date.now() + PATIENCE_MS;
    // Code in `eval` may write what it is given, so it gets the real text. What it prints is hidden in its turn.
    const isForCode = toolCallId.startsWith("js-");
    const content = event.content.map((block) => ({ ...block }));
    let isChanged = false;
    for (const slot of textSlots([{ content }])) {
      const shown = await orWithheld(deadline, async () => {
        const isLater = [toolName, ...stringsIn(input)].some((text) => LATER_OUTPUT.test(text));
        const scope = isLater ? this.#wholeProject(cwd) : scopeOf(call);
        const kept = await this.#keepOut(slot.text, cwd, scope, NOTHING[toolName]);
        // A value that is a plain word is not looked for everywhere, but the call that was given it may echo it.
        const hidden = await this.#hide(
          call?.filled.conceal(kept) ?? kept,
          cwd,
          deadline,
          this.#publicText(cwd, call),
        );
        return isForCode ? kept : noted(hidden, kept);
      });
      if (!isForCode) this.markClean(shown);
      isChanged ||= shown !== slot.text;
      slot.set(shown);
    }
    if (!isChanged) return undefined;
    // omp falls back on this very list if it gives up on the handler.
    event.content.splice(0, content.length, ...content);
    return { content, isError };
  }

  /**
   * For all that no tool returned: prompts, mentioned files, jobs' notices, a resumed session's results. It changes
   * omp's own messages too, which summaries are made from, and whose caching ends where a request differs from them.
   */
  async onMessages(messages: readonly object[], { cwd, sessionManager }: ExtensionContext): Promise<void> {
    if (!this.#thread.isOn) return;
    const deadline = Date.now() + PATIENCE_MS;
    let isChanged = false;
    let looks = 0;
    // If this fails, the secrets that are still known are hidden all the same.
    await orWithheld(deadline - PATIENCE_MS / 2, () => this.#relearn(sessionManager, cwd, deadline));
    for (const { text, isJobOutput, set } of textSlots(messages)) {
      const hash = Bun.hash(text);
      if (!this.#seen.has(hash)) {
        if (++looks % LOOKS_PER_TURN === 0) await setImmediate();
        // A failure is not remembered, so the next request tries again.
        const look = async (): Promise<string> => {
          const kept = await this.#keepOut(text, cwd, isJobOutput ? this.#wholeProject(cwd) : {});
          const shown = noted(await this.#hide(kept, cwd, deadline), kept);
          this.markClean(shown);
          this.#seen.set(hash, shown === text ? undefined : shown);
          return shown;
        };
        set(await orWithheld(deadline, look));
      }
      const shown = this.#seen.get(hash);
      if (shown === undefined) continue;
      set(shown);
      isChanged = true;
    }
    if (!isChanged) return;
    const own = [...(this.#agent.session?.agent.state.messages ?? []), ...sessionManager.getBranch()];
    for (const { text, set } of textSlots(own)) set(this.#seen.get(Bun.hash(text)) ?? text);
  }

  /** For a text that is no message. */
  async onText(text: string, cwd: string): Promise<string> {
    const deadline = Date.now() + PATIENCE_MS;
    return this.#thread.isOn ? orWithheld(deadline, () => this.#hide(text, cwd, deadline)) : text;
  }

  markClean(text: string): void {
    if (text.length <= LONGEST_HASHED) this.#seen.set(Bun.hash(text), undefined);
  }

  /** Once for each session, looks through the files in which an earlier omp had found secrets. */
  async #relearn(session: ExtensionContext["sessionManager"], cwd: string, deadline: number): Promise<void> {
    const { runtime, workspace } = this.#thread;
    if (this.#relearnt === session.getSessionId() || !runtime.configuration.config.hideSecrets) return;
    this.#relearnt = session.getSessionId();
    const { vault } = await runtime.hider();
    for (const call of callsWithForgotten(session.getBranch(), vault, cwd)) {
      for (const text of textsOf(await describe(call, workspace))) await this.#hide(text, cwd, deadline);
    }
  }

  async #hide(text: string, cwd: string, deadline: number, publicText?: string): Promise<string> {
    const { runtime } = this.#thread;
    if (!runtime.configuration.config.hideSecrets) return text;
    const hider = await runtime.hider();
    const project = this.#projectOf(cwd);
    await hider.refresh(project, this.#isPublic(cwd));
    // The user's own entries come first: with a part of one replaced, omp would no longer know the rest.
    return hider.hide(withUsersPlaceholders(this.#agent, text), {
      project,
      deadline,
      publicText,
    });
  }

  async #keepOut(text: string, cwd: string, { search, patch }: Scope, nothing = ""): Promise<string> {
    let kept = patch ? await withoutSecretPatches(text, patch, this.#isPublic(cwd)) : text;
    if (search) kept = await withoutSecretLines(kept, search, this.#isPublic(cwd));
    return kept === text || kept.trim() ? kept : nothing;
  }

  #isPublic(cwd: string): IsPublic {
    const rules = this.#thread.settings(cwd).rules.filter(({ secret }) => secret === false);
    const layout = this.#thread.workspace.layout(cwd);
    return (spelled) =>
      rules.length > 0 &&
      isDeclaredPublic({ spelled, real: realPath(spelled), access: "read" }, rules, layout);
  }

  /** Of the files that the call has read by name. */
  #publicText(cwd: string, call?: OpenCall): string {
    const read = (call?.action?.targets ?? []).flatMap(({ access, spelled }) =>
      access === "read" ? spelled : [],
    );
    return read
      .filter(this.#isPublic(cwd))
      .slice(0, MOST_PUBLIC_FILES)
      .map((path) => readText(path) ?? "")
      .join("\n");
  }

  #wholeProject(cwd: string): Scope {
    const roots = [this.#projectOf(cwd)];
    return { search: { roots, bases: [cwd], printsParts: false }, patch: { roots } };
  }

  #projectOf(cwd: string): string {
    return this.#thread.workspace.layout(cwd).project[0] ?? cwd;
  }
}

function scopeOf(call: OpenCall | undefined): Scope {
  return call?.action ? { search: searchScopeOf(call.action), patch: patchScopeOf(call.action) } : {};
}

function noted(hidden: string, original: string): string {
  return hidden === original || original.endsWith(NOTE) ? hidden : `${hidden}\n\n${NOTE}`;
}

async function orWithheld<Shown>(deadline: number, show: () => Promise<Shown>): Promise<Shown | string> {
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(new Error("it took too long")), deadline - Date.now());
  try {
    return await Promise.race([show(), late.promise]);
  } catch (error) {
    return `omp-verdict withheld this text, because it could not hide the secrets in it: ${messageOf(error)}. If it was a call's result, the call did run.`;
  } finally {
    clearTimeout(timer);
  }
}
