// Long-running processes. Starting one or typing into one is a command, and is never contained.
import { shellLine } from "../../effects/effects.ts";
import type { Recorder } from "../../effects/recorder.ts";
import type { ToolCall } from "../action.ts";
import { startOf } from "./bash.ts";
import { isTextList, malformed, recordShell, type ToolReader } from "./record.ts";

/** These pass messages between agents, or only look. omp lets an agent cancel nothing but its own jobs and subagents. */
const PASSIVE = new Set<unknown>([
  "send",
  "wait",
  "inbox",
  "list",
  "jobs",
  "ps",
  "logs",
  "describe",
  "cancel",
]);

/** Whether the call stops a service or a job that its agent has started. */
export function stopsOwn({ tool, input, started = [] }: ToolCall): boolean {
  const { op, name, path } = Object(input);
  if (tool === "write") return started.some((own) => path === `proc://${own}/kill`);
  return tool === "hub" && op === "stop" && started.includes(name);
}

export const readHub: ToolReader = (input, recorder) => {
  const { op, name, text, application, args } = input;
  if (op === "send" && name) return typeInto(text ?? "", recorder);
  if (op !== "start" && op !== "restart") return PASSIVE.has(op) ? "protocol" : "uncovered";
  recorder.reach("it starts a process that outlives the call");
  if (op === "restart") return "shell";
  const argv = [application, args ?? []].flat();
  if (isTextList(argv)) recordShell(shellLine(argv), recorder, startOf(input, recorder));
  else malformed("application or args", recorder);
  return "shell";
};

/** The process may be a shell, so the text is analysed as for one. No rule for commands can vouch for it. */
export function typeInto(text: unknown, recorder: Recorder): "shell" {
  recorder.reach("it sends input or a signal to a running process", true);
  if (typeof text === "string") recordShell(text, recorder);
  else malformed("text", recorder);
  return "shell";
}
