// Reads one entry of an omp session. Tool results, the assistant's thinking, images and summaries yield nothing.
import type { AssistantMessage, UserMessage } from "@oh-my-pi/pi-ai";
import type { SessionEntry, SkillPromptDetails } from "@oh-my-pi/pi-coding-agent";
import type { AskToolDetails } from "@oh-my-pi/pi-coding-agent/tools/ask";
import type { Conversation, PersonsMessage } from "../../shared/judge.ts";

/** A longer message says for itself what it is about. */
const LONGEST_REPLY = 300;

/** `proposal` is what the agent wrote last. */
export function personSaidIn(entry: SessionEntry, proposal: string | undefined): PersonsMessage[] {
  if (
    entry.type === "custom_message" &&
    entry.customType === "skill-prompt" &&
    entry.attribution === "user"
  ) {
    const { prompt, name, args = "" } = (entry.details ?? {}) as Partial<SkillPromptDetails>;
    return [{ text: prompt ?? `/skill:${name} ${args}`, skill: textOf(entry) }];
  }
  if (entry.type !== "message") return [];
  const { message } = entry;
  if (message.role === "user" && message.attribution === "user" && !message.synthetic) {
    return [textOf(message)].filter(Boolean).map((text) => replyTo(proposal, text));
  }
  if (message.role === "toolResult" && message.toolName === "ask" && !message.isError) {
    const details = (message.details ?? {}) as AskToolDetails;
    return (details.results ?? [details]).flatMap(answerIn).map((text) => ({ text }));
  }
  return [];
}

export function replyTo(proposal: string | undefined, text: string): PersonsMessage {
  return proposal && text.length <= LONGEST_REPLY ? { text, answers: proposal } : { text };
}

export function proposalIn(entry: SessionEntry): string | undefined {
  if (entry.type !== "message" || entry.message.role !== "assistant") return undefined;
  return textOf(entry.message);
}

export function assignmentIn(entry: SessionEntry): string | undefined {
  if (entry.type !== "message" || entry.message.role !== "user") return undefined;
  return textOf(entry.message);
}

export function callsIn(entry: SessionEntry): Conversation["recentCalls"] {
  if (entry.type !== "message" || entry.message.role !== "assistant") return [];
  return entry.message.content.flatMap((part) => {
    if (part.type !== "toolCall") return [];
    // `i` is the model's own account of its intent, which is prose.
    const { i: _intent, ...input } = part.arguments ?? {};
    return [{ tool: part.name, input }];
  });
}

/** An option that omp selected because the dialog timed out is nobody's answer. */
function answerIn({ question, selectedOptions = [], customInput, note, timedOut }: AskToolDetails): string[] {
  const answer = [...selectedOptions, customInput, note].filter(Boolean).join("; ");
  return timedOut || !answer ? [] : [`(The agent asked: ${JSON.stringify(question)}) ${answer}`];
}

function textOf({ content }: Pick<UserMessage | AssistantMessage, "content">): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}
