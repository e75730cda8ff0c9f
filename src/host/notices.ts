// Messages for the person. Standard output belongs to omp's JSON and RPC, so headless they go to standard error.
import type { ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import { escapeForTerminal } from "../ui/escape.ts";

export type Level = "info" | "warning";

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
  const lines = message.split("\n").map(escapeForTerminal);
  if (context.mode !== "tui") process.stderr.write(`${lines.join("\n")}\n`);
  else context.ui.notify(lines.join("\n"), level);
}
