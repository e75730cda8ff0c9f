// A tool call in words.
import { REDACTED_CHARACTERS, redactForLog } from "../../shared/secrets/redact.ts";
import type { Ruling } from "../../shared/verdict.ts";
import type { Action, ToolCall } from "../action/action.ts";
import { escapeForTerminal } from "./escape.ts";

/** What is known of a call that has been ruled on. */
export interface RuledCall {
  readonly call: ToolCall;
  readonly ruling: Ruling;
  /** Absent when the call was stopped before it could be analysed. */
  readonly action: Action | undefined;
}

/** Every field of the input, unescaped. The short ones come first, so that a path is seen before its content. */
export function wholeAction({ tool, input }: ToolCall, between = "\n"): string {
  const fields = typeof input === "object" && input !== null ? Object.entries(input) : [["input", input]];
  return fields
    .map(([name, value]) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return tool === "bash" && name === "command" ? text : `${name}: ${text}`;
    })
    .sort((a, b) => Number(isLong(a)) - Number(isLong(b)))
    .join(between);
}

/** One escaped line of at most `width` columns. It holds no secret, and a protected path is for its dialog alone. */
export function briefAction({ call, ruling, action }: RuledCall, width: number): string {
  if (!action) return clip(call.tool, width);
  if (ruling.protectedPath) return clip(`${call.tool} (on a protected path)`, width);
  return clip(
    `${call.tool} ${wholeAction({ ...call, input: redactForLog(shortened(call.input)) }, ", ")}`,
    width,
  );
}

/** Escapes the text, and cuts it visibly to `width` columns. */
export function clip(text: string, width: number): string {
  const line = escapeForTerminal(text.slice(0, width * 2));
  if (Bun.stringWidth(line) <= width) return line;
  const [start] = Bun.wrapAnsi(line, width - 1, { hard: true, wordWrap: false, trim: false }).split("\n");
  return `${start}…`;
}

/** To redact megabytes for the sake of one line would freeze omp's screen. */
function shortened(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input;
  const cut = (value: unknown): unknown =>
    typeof value === "string" ? value.slice(0, REDACTED_CHARACTERS) : value;
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [name, cut(value)]));
}

function isLong(field: string): boolean {
  return field.length > 200 || field.includes("\n");
}
