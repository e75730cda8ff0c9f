// Two things that omp's extension events do not offer, done through the public members of an agent's session.
import type { AgentSession } from "@oh-my-pi/pi-coding-agent";

/**
 * omp writes an input that `tool_call` returns into the model's message, and so into the session's file and every
 * later request. For the inputs in `filled`, this changes only the arguments with which the tool runs.
 */
export function keepOutOfHistory({ agent }: Pick<AgentSession, "agent">, filled: WeakSet<object>): void {
  const ompsOwn = agent.beforeToolCall;
  agent.beforeToolCall = async (call, signal) => {
    const result = await ompsOwn?.(call, signal);
    if (!result?.args || !filled.has(result.args)) return result;
    const { args, ...rest } = result;
    call.toolCall.arguments = { ...call.toolCall.arguments };
    for (const name of Object.keys(call.args)) call.args[name] = args[name];
    return rest;
  };
}

/** A title is asked for with the person's own words, before any event can change them. */
export function hideInTitles(
  session: Pick<AgentSession, "generateTitle">,
  hide: (text: string) => Promise<string>,
): void {
  const ompsOwn = session.generateTitle.bind(session);
  session.generateTitle = async (text, ...rest) => ompsOwn(await hide(text), ...rest);
}
