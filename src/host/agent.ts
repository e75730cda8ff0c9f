// One agent's tool calls, on their way through the gate.
import type {
  ExtensionContext,
  ToolCallEvent,
  ToolCallEventResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@oh-my-pi/pi-coding-agent";
import { messageOf } from "../../shared/errors.ts";
import type { Decision } from "../gate/ports.ts";
import { failClosed } from "../gate/rulings.ts";
import { REASON } from "../latch.ts";
import { blockedText } from "../ui/verdict-text.ts";
import { jobIn } from "./background-jobs.ts";
import { ruleOnCursorDeletes } from "./cursor-deletes.ts";
import { previewEdit } from "./edit-preview.ts";
import { checks } from "./loading.ts";
import { mcpToolOf } from "./mcp.ts";
import type { OmpAgent } from "./omp.ts";
import { type OpenCall, OpenCalls } from "./open-calls.ts";
import { OwnProcesses } from "./own-processes.ts";
import { Inbound } from "./secrets/inbound.ts";
import { Outbound } from "./secrets/outbound.ts";
import type { AgentShell } from "./shell.ts";
import type { Thread } from "./thread.ts";

const UNCHECKED = { block: true, reason: REASON };

export class GatedAgent {
  readonly thread: Thread;
  readonly identity: OmpAgent;
  readonly outbound: Outbound;
  readonly #inbound: Inbound;
  readonly #calls = new OpenCalls();
  readonly #processes = new OwnProcesses();
  readonly #stopFollowingSwitch: () => void;
  #shell: AgentShell | undefined;

  constructor(thread: Thread, identity: OmpAgent) {
    this.thread = thread;
    this.identity = identity;
    this.outbound = new Outbound(thread, identity);
    this.#inbound = new Inbound(thread, identity);
    this.#stopFollowingSwitch = thread.switched.add(() => {
      this.#followSwitch().catch((error: unknown) => thread.runtime.notices.warn(messageOf(error)));
    });
  }

  /** At the start of the agent and of each of its turns. omp waits for it. */
  async onStart(): Promise<void> {
    if (this.identity.kind === "main") this.thread.beginTurn();
    await Promise.all([this.thread.patienceMs, this.#followSwitch()]);
  }

  /** Undefined lets the call run. If this throws, omp blocks the call. */
  async onCall(event: ToolCallEvent, context: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    const { thread } = this;
    const { runtime } = thread;
    if (runtime.allowedEvents.has(event)) return undefined;
    if (!thread.isOn) return (await runtime.load()) ? this.#inbound.ungated(event, context.cwd) : UNCHECKED;
    const open = this.#calls.open(event.toolCallId, {
      tool: event.toolName,
      input: event.input,
      cwd: context.cwd,
    });
    if (!(await runtime.load())) return UNCHECKED;
    const decided = await this.#decide(open, context).catch((error: unknown) => {
      const problem = `A call was blocked because it could not be checked: ${messageOf(error)}`;
      runtime.notices.warn(problem);
      runtime.report.noteProblem(problem);
      throw error;
    });
    if (decided.answer) await runtime.copies.renewOthers(decided.request);
    const decision = standing(decided, open, event.input);
    thread.record(decision);
    if (decision.final.verdict === "allow") {
      runtime.allowedEvents.add(event);
      this.#awaitEffects(decision, open, context);
      return this.#inbound.revision(open.filled, event.input);
    }
    runtime.copies.forget(decision.request);
    runtime.reviews.end(decision.request);
    this.#calls.end((call) => call === open);
    const text = blockedText(decision);
    const reason = decision.request.secrets?.forModel(text) ?? text;
    this.outbound.markClean(reason);
    return { block: true, reason };
  }

  /** omp waits for this before it starts a later call of the batch that must not run beside this one. */
  async onResult(
    event: ToolResultEvent,
    { cwd }: ExtensionContext,
  ): Promise<ToolResultEventResult | undefined> {
    const { toolCallId, toolName, input, details, content } = event;
    this.#processes.notice(event);
    const { runtime } = this.thread;
    const ended = this.#calls.end(
      ({ id, call }) => id === toolCallId && call.tool === toolName,
      jobIn(details),
      content.map((part) => (part.type === "text" ? part.text : "")).join("\n"),
    );
    // The result carries the input that really ran. No extension can stop a later one from changing it.
    if (ended.length > 0 && ended.every((open) => open.differsFrom(input, open.filled))) {
      runtime.notices.warn(
        `A ${toolName} call ran with another input than the one that was allowed. Another extension rewrote it, ` +
          "or omp filled in a secret. The gate cannot check such changes: remove any extension that you do not trust.",
      );
    }
    const shown = await this.outbound.onResult(event, cwd, ended[0]);
    if (ended.some((open) => open.isRecorded)) await runtime.copies.beforeNextOf(this.identity.id);
    return shown;
  }

  /** omp reports the end of blocked and cancelled calls too. With no id, the agent itself has stopped. */
  onEnd(toolCallId?: string): void {
    this.#calls.end(({ id }) => toolCallId === undefined || id === toolCallId);
  }

  onShutdown(): void {
    this.onEnd();
    this.#stopFollowingSwitch();
  }

  #followSwitch(): Promise<void> {
    const { runtime, agent: main, isOn } = this.thread;
    return ruleOnCursorDeletes(runtime.omp, this.identity, main, isOn);
  }

  async #decide(open: OpenCall, context: ExtensionContext): Promise<Decision> {
    const { call, id, ended } = open;
    const { thread, identity } = this;
    const calledAt = Date.now();
    const { AgentShell, decide } = checks();
    this.#shell ??= new AgentShell(thread.runtime.omp, identity);
    const [{ patienceMs, notes }, shell] = await Promise.all([
      thread.ready(),
      this.#shell.forCall(call, context),
    ]);
    thread.runtime.jobs.noticeEnded();
    const main = identity.kind === "main" ? context : thread.main;
    open.filled = await this.#inbound.fill(call);
    const request = {
      secrets: await this.#inbound.secretsOf(call, open.filled),
      call: {
        ...call,
        session: thread.main.sessionManager.getSessionId(),
        mcp: await mcpToolOf(thread.runtime.omp, identity, call.tool),
        started: this.#processes.names(context),
        shell,
      },
      toolCallId: id,
      agent: identity.id,
      deadline: calledAt + patienceMs,
      signal: ended,
      previewEdit: () => previewEdit(identity, call.input),
      conversation: () => thread.conversations.of(main.sessionManager, context.sessionManager, notes),
      limits: thread.conversations.limits(main.sessionManager),
    };
    return decide(request, thread);
  }

  /** omp rules on a whole batch before it runs any of it, so until a call ends its writes are pending. */
  #awaitEffects({ id, request, assessment }: Decision, open: OpenCall, context: ExtensionContext): void {
    if (!assessment) return;
    const { workspace, guard, jobs, copies, reviews } = this.thread.runtime;
    const { action } = assessment;
    const onlyReads = action.kind === "file" && action.targets.every(({ access }) => access === "read");
    open.action = action;
    workspace.ledger.begin(id, action);
    action.call.shell?.allowed();
    const ended = (): void => {
      workspace.ledger.end(id, open.shown);
      open.isRecorded = copies.end(request);
      reviews.end(request);
      if (!onlyReads) guard.callEnded(open.call.cwd, this.thread.project);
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
