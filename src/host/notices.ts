// Messages for the person. Standard output belongs to omp's JSON and RPC, so headless they go to standard error.
import type { ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { escapeForJobLog, escapeForTerminal } from "../ui/escape.ts";
import { hangingWrap } from "../ui/format.ts";

export type Level = "info" | "warning";

/** The editor, the status line and the footer. */
const ROWS_BELOW_TRANSCRIPT = 6;

export class Notices {
  readonly #main: ExtensionContext;
  readonly #given = new Set<string>();

  constructor(main: ExtensionContext) {
    this.#main = main;
  }

  tell(level: Level, message: string): void {
    show(this.#main, level, `omp-verdict: ${message}`);
  }

  /** Each distinct warning is given once in a session. */
  readonly warn = (message: string): void => {
    if (this.#given.has(message)) return;
    this.#given.add(message);
    this.tell("warning", message);
  };

  forgetSession(): void {
    this.#given.clear();
  }
}

/** Answers a slash command. An RPC client has asked, and gets the answer in its protocol. */
export function reply(context: ExtensionContext, level: Level, message: string): void {
  if (context.mode === "rpc") context.ui.notify(message, level);
  else show(context, level, message);
}

function show(context: ExtensionContext, level: Level, message: string): void {
  const text = message.split("\n").map(escapeForTerminal).join("\n");
  if (context.mode !== "tui") {
    process.stderr.write(`${escapeForJobLog(text)}\n`);
    return;
  }
  context.ui.notify(wrapped(text), level);
  // omp writes an info notice over the one before it, even when that has scrolled away and cannot be redrawn.
  // A warning in between starts a new one.
  if (level === "info" && !fitsOnScreen(text))
    context.ui.notify("That was long: scroll up to see its start.", "warning");
}

export function fitsOnScreen(text: string): boolean {
  const { isTTY, columns, rows } = process.stdout;
  return (
    !isTTY ||
    Bun.wrapAnsi(wrapped(text), columns - 2, { hard: true, trim: false }).split("\n").length <=
      rows - ROWS_BELOW_TRANSCRIPT
  );
}

/** omp leaves a margin of one column on each side. */
function wrapped(text: string): string {
  return hangingWrap(text, process.stdout.columns - 2);
}
