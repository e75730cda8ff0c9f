// Connects one agent's events to the gate. omp runs this for every agent, and once more to validate an install,
// so it only registers: nothing starts before a session does.
import type { ExtensionAPI, ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { isWithin } from "../workspace/paths.ts";
import { GatedAgent } from "./agent.ts";
import { registerControls } from "./commands/register.ts";
import { registerFlags } from "./launch.ts";
import { identify, type Omp, type OmpAgent } from "./omp.ts";
import { Runtime } from "./runtime.ts";
import { registerOutbound } from "./secrets/outbound.ts";
import { Thread } from "./thread.ts";

/** The open threads. On `globalThis`, because omp evaluates an extension afresh for each isolated subagent. */
const THREADS = Symbol.for("omp-verdict.threads.v1");
/** The sessions that the gate has reached. src/latch.ts blocks the calls of any other. */
const GATED = Symbol.for("omp-verdict.gated.v1");
const globals = globalThis as { [THREADS]?: Set<Thread>; [GATED]?: WeakSet<object> };

export function register(pi: ExtensionAPI, omp: Omp): void {
  let agent: GatedAgent | undefined;
  const enter = (context: ExtensionContext): GatedAgent => {
    agent ??= admit(pi, omp, context);
    return agent;
  };
  const start = (_event: unknown, context: ExtensionContext): Promise<void> => enter(context).onStart();

  // Not every kind of subagent is sent `session_start`.
  pi.on("session_start", start);
  pi.on("agent_start", (event, context) => {
    enter(context).thread.prepare();
    return start(event, context);
  });
  pi.on("tool_call", (event, context) => enter(context).onCall(event, context));
  pi.on("tool_result", (event, context) => enter(context).onResult(event, context));
  registerOutbound(pi, (context) => enter(context).outbound);
  pi.on("tool_execution_end", (event) => agent?.onEnd(event.toolCallId));
  pi.on("agent_end", () => agent?.onEnd());
  pi.on("session_switch", () => {
    if (agent?.identity.kind === "main") agent.thread.followSession();
  });
  pi.on("session_shutdown", () => agent && dismiss(agent));
  registerFlags(pi);
  registerControls(pi, omp, { current: () => agent?.thread, enter: (context) => enter(context).thread });
}

function admit(pi: ExtensionAPI, omp: Omp, context: ExtensionContext): GatedAgent {
  const agent = identify(omp, context);
  const thread = threadOf(agent) ?? openThread(pi, omp, agent, context);
  // omp cuts an isolated subagent's copy loose from its repository, so git's files no longer name it.
  if (agent.kind === "sub" && isWithin(context.cwd, omp.utils.getWorktreesDir()))
    thread.workspace.noteCopy(context.cwd, thread.cwd);
  globals[GATED] ??= new WeakSet();
  globals[GATED].add(context.sessionManager);
  return new GatedAgent(thread, agent);
}

/** Undefined for an agent that starts a thread. */
function threadOf({ kind, mainId }: OmpAgent): Thread | undefined {
  const threads = [...(globals[THREADS] ?? [])];
  const thread = threads.find(({ agent }) => agent.id === mainId);
  if (thread || kind === "main") return thread;
  if (threads.length > 1)
    throw new Error("omp-verdict cannot tell which of the editor's threads started this agent");
  return threads[0];
}

function openThread(pi: ExtensionAPI, omp: Omp, agent: OmpAgent, context: ExtensionContext): Thread {
  globals[THREADS] ??= new Set();
  const [earlier] = globals[THREADS];
  const thread = new Thread(earlier?.runtime ?? new Runtime(pi, omp, agent, context), agent, context);
  globals[THREADS].add(thread);
  if (earlier) thread.startAfresh();
  return thread;
}

/** A thread ends with its main agent, and the gate with its last thread. */
async function dismiss(agent: GatedAgent): Promise<void> {
  agent.onShutdown();
  const { thread, identity } = agent;
  if (identity.kind !== "main" || !globals[THREADS]?.delete(thread)) return;
  const isLast = globals[THREADS].size === 0;
  await thread.stop();
  if (isLast) await Promise.all([thread.runtime.report.finish(thread.project), thread.runtime.stop()]);
}
