// One agent's tool calls, on their way through the gate.
import type {
  ExtensionContext,
  ToolCallEvent,
  ToolCallEventResult,
  ToolResultEvent,
} from "@oh-my-pi/pi-coding-agent";
import { decide } from "../gate/pipeline.ts";
import type { Decision } from "../gate/ports.ts";
import { failClosed } from "../gate/rulings.ts";
import { blockedText } from "../ui/verdict-text.ts";
import { jobIn } from "./background-jobs.ts";
import type { AgentIdentity } from "./omp.ts";
import { type OpenCall, OpenCalls } from "./open-calls.ts";
import type { Runtime } from "./runtime.ts";

export class GatedAgent {
  readonly runtime: Runtime;
  readonly identity: AgentIdentity;
  readonly #calls = new OpenCalls();

  constructor(runtime: Runtime, identity: AgentIdentity) {
    this.runtime = runtime;
    this.identity = identity;
  }

  /** Undefined lets the call run. If this throws, omp blocks the call. */
  async onCall(event: ToolCallEvent, context: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    const { runtime } = this;
    if (!runtime.isOn || runtime.allowedEvents.has(event)) return undefined;
    const open = this.#calls.open(event.toolCallId, {
      tool: event.toolName,
      input: event.input,
      cwd: context.cwd,
    });
    const decision = standing(await this.#decide(open, context), open, event.input);
    runtime.record(decision);
    if (decision.final.verdict === "allow") {
      runtime.allowedEvents.add(event);
      this.#awaitEffects(decision, open, context);
      return undefined;
    }
    this.#calls.end((call) => call === open);
    return { block: true, reason: blockedText(decision) };
  }

  /** The result carries the input that really ran. No extension can stop a later one from changing it. */
  onResult({ toolCallId, toolName, input, details }: ToolResultEvent): void {
    const ended = this.#calls.end(
      ({ id, call }) => id === toolCallId && call.tool === toolName,
      jobIn(details),
    );
    if (ended.length === 0 || !ended.every((open) => open.differsFrom(input))) return;
    this.runtime.notices.warn(
      `A ${toolName} call ran with another input than the one that was allowed. Another extension rewrote it, ` +
        "or omp filled in a secret. The gate cannot check such changes: remove any extension that you do not trust.",
    );
  }

  /** omp reports the end of blocked and cancelled calls too. With no id, the agent itself has stopped. */
  onEnd(toolCallId?: string): void {
    this.#calls.end(({ id }) => toolCallId === undefined || id === toolCallId);
  }

  async #decide({ call, id, ended }: OpenCall, context: ExtensionContext): Promise<Decision> {
    const { runtime, identity } = this;
    const calledAt = Date.now();
    const { patienceMs, projectNotes } = await runtime.ready();
    runtime.jobs.noticeEnded();
    const main = identity.kind === "main" ? context : runtime.main;
    const request = {
      call,
      toolCallId: id,
      agent: identity.id,
      deadline: calledAt + patienceMs,
      signal: ended,
      conversation: () => runtime.conversations.of(main.sessionManager, context.sessionManager, projectNotes),
    };
    return decide(request, runtime);
  }

  /** omp rules on a whole batch before it runs any of it, so until a call ends its writes are pending. */
  #awaitEffects({ id, assessment }: Decision, open: OpenCall, context: ExtensionContext): void {
    if (!assessment) return;
    const { workspace, guard, jobs } = this.runtime;
    const { action } = assessment;
    const onlyReads = action.kind === "file" && action.targets.every(({ access }) => access === "read");
    workspace.ledger.begin(id, action);
    const ended = (): void => {
      workspace.ledger.end(id);
      if (!onlyReads) guard.callEnded(open.call.cwd);
    };
    open.ended.addEventListener("abort", () => {
      if (open.job === undefined) ended();
      else jobs.add({ id: open.job, owner: context, ended });
    });
  }
}

/** An allow holds only for the call as it was judged, and only while omp still wants it. */
function standing(decision: Decision, open: OpenCall, input: unknown): Decision {
  if (decision.final.verdict !== "allow") return decision;
  if (open.ended.aborted) return { ...decision, final: failClosed("the call was cancelled") };
  if (!open.differsFrom(input)) return decision;
  return {
    ...decision,
    final: failClosed("another extension changed the call's input while it was being checked"),
  };
}
