// Connects one agent's events to the gate. omp runs this for every agent, and once more to validate an install,
// so it only registers: nothing starts before a session does.
import type { ExtensionAPI, ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { GatedAgent } from "./agent.ts";
import { registerControls } from "./commands/register.ts";
import { registerFlags } from "./launch.ts";
import { identify, type Omp } from "./omp.ts";
import { Runtime } from "./runtime.ts";

/** On `globalThis`, because omp evaluates an extension afresh for each isolated subagent. */
interface ProcessState {
  runtime?: Runtime;
  /** An editor's connection can hold several main agents. The gate stops with the last. */
  readonly mainAgents: Set<GatedAgent>;
}

const STATE = Symbol.for("omp-verdict.runtime.v1");
/** The sessions that the gate has reached. src/latch.ts blocks the calls of any other. */
const GATED = Symbol.for("omp-verdict.gated.v1");
const globals = globalThis as { [STATE]?: ProcessState; [GATED]?: WeakSet<object> };

export function register(pi: ExtensionAPI, omp: Omp): void {
  let agent: GatedAgent | undefined;
  const enter = (context: ExtensionContext): GatedAgent => {
    agent ??= admit(pi, omp, context);
    return agent;
  };
  const start = async (_event: unknown, context: ExtensionContext): Promise<void> => {
    await enter(context).runtime.patienceMs;
  };

  // Not every kind of subagent is sent `session_start`.
  pi.on("session_start", start);
  pi.on("agent_start", start);
  pi.on("tool_call", (event, context) => enter(context).onCall(event, context));
  pi.on("tool_result", (event) => agent?.onResult(event));
  pi.on("tool_execution_end", (event) => agent?.onEnd(event.toolCallId));
  pi.on("agent_end", () => agent?.onEnd());
  pi.on("session_switch", () => {
    if (agent?.identity.kind === "main") agent.runtime.sessionSwitched();
  });
  pi.on("session_shutdown", () => agent && dismiss(agent));
  registerFlags(pi);
  registerControls(pi, omp, { current: () => agent?.runtime, enter: (context) => enter(context).runtime });
}

function admit(pi: ExtensionAPI, omp: Omp, context: ExtensionContext): GatedAgent {
  globals[STATE] ??= { mainAgents: new Set() };
  const state = globals[STATE];
  const identity = identify(omp, context);
  const isMain = identity.kind === "main";
  if (!state.runtime || (state.runtime.isStopped && isMain)) state.runtime = new Runtime(pi, omp, context);

  const agent = new GatedAgent(state.runtime, identity);
  if (isMain) state.mainAgents.add(agent);
  else state.runtime.subagentStarted(context.cwd);
  globals[GATED] ??= new WeakSet();
  globals[GATED].add(context.sessionManager);
  return agent;
}

async function dismiss(agent: GatedAgent): Promise<void> {
  agent.onEnd();
  const mainAgents = globals[STATE]?.mainAgents;
  if (mainAgents?.delete(agent) && mainAgents.size === 0) await agent.runtime.stop();
}
