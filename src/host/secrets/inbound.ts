// One agent's calls, on their way from placeholders to real values.
import type { ToolCallEvent, ToolCallEventResult } from "@oh-my-pi/pi-coding-agent";
import { mapStrings, stringsIn } from "../../../shared/strings.ts";
import type { ToolCall } from "../../action/action.ts";
import type { CallSecrets } from "../../gate/ports.ts";
import { FilledCall, placeholdersIn } from "../../secrets/filled-call.ts";
import { type OmpAgent, withUsersPlaceholders } from "../omp.ts";
import type { Thread } from "../thread.ts";
import { keepOutOfHistory } from "./session-hooks.ts";

/** These only hand words to a model or to the person, so placeholders stay as they are. */
const MESSAGE_TOOL =
  /^(task|yield|todo|ask|think|goal|checkpoint|rewind|context_notes|new_context|learn|retain|recall|reflect|manage_skill|memory_\w+|vibe_\w+)$/;
/** A device's call is filled in under its own name, once its JSON has been read. */
const MESSAGE_PATH = /^(xd|agent):\/\//;
const LEARNING_MS = 10_000;

export class Inbound {
  readonly #thread: Thread;
  readonly #agent: OmpAgent;
  readonly #filledInputs = new WeakSet<object>();

  constructor(thread: Thread, agent: OmpAgent) {
    this.#thread = thread;
    this.#agent = agent;
    if (agent.session) keepOutOfHistory(agent.session, this.#filledInputs);
  }

  async fill(call: ToolCall): Promise<FilledCall> {
    if (isMessage(call) || placeholdersIn(call.input).length === 0) return new FilledCall();
    const { runtime, workspace } = this.#thread;
    const hider = await runtime.hider();
    const usersOwn = this.#agent.session?.obfuscator;
    const valueBehind = (placeholder: string): string | undefined => {
      const value = hider.vault.valueBehind(placeholder) ?? usersOwn?.deobfuscate(placeholder);
      return value === placeholder || !this.#agent.session ? undefined : value;
    };
    const learnFrom = (text: string): Promise<string> =>
      hider.hide(withUsersPlaceholders(this.#agent, text), {
        project: call.cwd,
        deadline: Date.now() + LEARNING_MS,
      });
    return FilledCall.of(call, { valueBehind, learnFrom }, workspace);
  }

  /** With the gate off, the placeholders that were given out before still hold. */
  async ungated({ toolName, input }: ToolCallEvent, cwd: string): Promise<ToolCallEventResult | undefined> {
    const filled = await this.fill({ tool: toolName, input, cwd });
    if (!filled.refusal) return this.revision(filled, input);
    return {
      block: true,
      reason: `BLOCKED by omp-verdict: this call did not run, because ${filled.refusal}`,
    };
  }

  /** What makes omp run the call with its real values. */
  revision(filled: FilledCall, input: object): ToolCallEventResult | undefined {
    if (filled.isEmpty) return undefined;
    const revised = filled.fill({ ...input });
    this.#filledInputs.add(revised);
    return { input: revised };
  }

  async secretsOf(call: ToolCall, filled: FilledCall): Promise<CallSecrets> {
    const { runtime } = this.#thread;
    const vault = runtime.configuration.config.hideSecrets ? (await runtime.hider()).vault : undefined;
    const hide = (text: string): string => {
      const rest = withUsersPlaceholders(this.#agent, text);
      if (!vault) return rest;
      // What the agent has typed itself stays: to replace it would confirm a guess, or blind the judge to a command.
      const spans = vault
        .find(rest)
        .filter(({ value }) => !stringsIn(call.input).some((typed) => typed.includes(value)));
      return vault.replace(rest, spans);
    };
    return {
      refusal: filled.refusal,
      describe: (each, workspace) => filled.describe(each, workspace),
      conceal: (value) => filled.conceal(value),
      forModel: (value) => mapStrings(filled.conceal(value, []), hide),
    };
  }
}

function isMessage({ tool, input }: ToolCall): boolean {
  const { op, name, path } = Object(input);
  if (tool === "hub") return op === "send" && !name;
  return MESSAGE_TOOL.test(tool) || (tool === "write" && MESSAGE_PATH.test(path));
}
