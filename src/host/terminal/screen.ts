// The gate's part of the main agent's terminal UI.
import type { ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import { type FooterFacts, footerOf } from "../../ui/footer.ts";
import { type Omp, settingOf } from "../omp.ts";
import { TerminalDialogs } from "./dialogs.ts";
import { Keyboard } from "./keyboard.ts";

export class Screen {
  readonly dialogs: TerminalDialogs;
  readonly #ui: ExtensionUIContext;
  readonly #keyboard: Keyboard;
  #footer: string | undefined;

  /** `ui` must come from `session_start`: a tool call's own ends with its turn. */
  constructor(ui: ExtensionUIContext, omp: Omp) {
    this.#ui = ui;
    this.#keyboard = new Keyboard(ui, omp.tui);
    this.dialogs = new TerminalDialogs(ui, this.#keyboard, () => alertTerminal(omp));
    this.attach();
  }

  /** omp drops an extension's listeners and widgets when it changes session. */
  attach(): void {
    this.#keyboard.listen();
    this.#footer = undefined;
  }

  /** It is a widget because omp strips the colour from a status line. */
  showFooter(facts: FooterFacts): void {
    const footer = footerOf(facts, (colour, text) => this.#ui.theme.fg(colour, text));
    if (footer !== this.#footer) this.#ui.setWidget("omp-verdict", [footer], { placement: "belowEditor" });
    this.#footer = footer;
  }
}

/** As omp's own questions do, and under the same setting. */
async function alertTerminal(omp: Omp): Promise<void> {
  if ((await settingOf(omp, omp.agent.settings, "ask.notify"))?.get() === "off") return;
  const body = "A question waits for your answer";
  omp.tui.TERMINAL.sendNotification({
    title: "omp-verdict",
    body,
    type: "ask",
    urgency: "normal",
    actions: "focus",
  });
}
