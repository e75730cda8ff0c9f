// The values behind a resumed session's placeholders were only in the memory of the omp that hid them.
import type { SessionEntry } from "@oh-my-pi/pi-coding-agent";
import type { ToolCall } from "../../action/action.ts";
import { placeholdersIn } from "../../secrets/filled-call.ts";
import type { Vault } from "../../secrets/vault.ts";

/** For each placeholder that is not known, the first call whose result has it. */
export function callsWithForgotten(entries: readonly SessionEntry[], vault: Vault, cwd: string): ToolCall[] {
  const calls = new Map<string, ToolCall>();
  const firsts = new Map<string, ToolCall>();
  for (const message of entries.flatMap((entry) => (entry.type === "message" ? entry.message : []))) {
    for (const part of message.role === "assistant" ? message.content : []) {
      if (part.type === "toolCall") calls.set(part.id, { tool: part.name, input: part.arguments, cwd });
    }
    if (message.role !== "toolResult") continue;
    const call = calls.get(message.toolCallId);
    for (const placeholder of placeholdersIn(message.content)) {
      if (call && !firsts.has(placeholder) && vault.valueBehind(placeholder) === undefined)
        firsts.set(placeholder, call);
    }
  }
  return [...new Set(firsts.values())];
}
