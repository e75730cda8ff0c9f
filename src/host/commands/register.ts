// The slash commands and the shortcut.

import type { ExtensionAPI, ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import type { KeyId } from "@oh-my-pi/pi-tui";
import { messageOf } from "../../../shared/errors.ts";
import { readConfig } from "../../config/read-config.ts";
import { info, SETTERS, warning } from "../../config/setters.ts";
import { configFile } from "../../omp/locations.ts";
import { AUTOMODE_USAGE, automodeText, settingsText } from "../../ui/settings-text.ts";
import { readVersion } from "../../workspace/file-version.ts";
import { reply } from "../notices.ts";
import type { Omp } from "../omp.ts";
import type { Thread } from "../thread.ts";
import { choosingModel, namingJudge } from "./judge.ts";
import { gateFacts, type SlashCommand, takeUpEdits } from "./slash-command.ts";

export interface ThreadAccess {
  /** Undefined before the session has started. */
  current(): Thread | undefined;
  enter(context: ExtensionContext): Thread;
}

export function registerControls(pi: ExtensionAPI, omp: Omp, access: ThreadAccess): void {
  const shortcut = shortcutOf(omp);
  if (shortcut) {
    pi.registerShortcut(shortcut as KeyId, {
      description: "Switch the permission gate on or off",
      handler: (context) => {
        const thread = access.enter(context);
        thread.switchTo(!thread.isOn);
      },
    });
  }
  const others = [automode(shortcut), VERDICT_STATUS, ...SETTER_COMMANDS];
  for (const command of [...others, smartApprove(others)]) {
    pi.registerCommand(command.name, {
      description: command.description,
      getArgumentCompletions: (typed) => {
        const thread = access.current();
        const values = thread ? command.complete(typed, thread) : [];
        // For an argument that is complete, a popup would only swallow the Enter.
        return values.includes(typed.trim()) ? null : values.map((value) => ({ value, label: value }));
      },
      handler: async (argument, context) => {
        const { level, message } = await Promise.try(() =>
          command.run(argument.trim(), access.enter(context)),
        ).catch((error: unknown) => warning(messageOf(error)));
        reply(context, level, message);
      },
    });
  }
}

/** omp binds shortcuts before the session starts, and only in a terminal. */
function shortcutOf(omp: Omp): string | null {
  if (!process.stdout.isTTY) return null;
  return readConfig(readVersion(configFile(omp.utils.getAgentDir()))).value.toggleShortcut;
}

function smartApprove(others: readonly SlashCommand[]): SlashCommand {
  // Its subcommands take a dozen modules that no verdict needs.
  const loaded = (): typeof import("./smart-approve.ts") => require("./smart-approve.ts");
  return {
    name: "smart-approve",
    description: "The permission gate's status, decisions, undo, grants and help",
    complete: (typed, thread) => loaded().smartApprove(others).complete(typed, thread),
    run: (argument, thread) => loaded().smartApprove(others).run(argument, thread),
  };
}

function automode(shortcut: string | null): SlashCommand {
  return {
    name: "automode",
    description: "Switch the permission gate on or off",
    complete: (typed) => ["on", "off"].filter((value) => value.startsWith(typed.toLowerCase())),
    async run(argument, thread) {
      const word = argument.toLowerCase();
      if (!word) {
        await takeUpEdits(thread);
        return info(automodeText(gateFacts(thread), shortcut));
      }
      if (word !== "on" && word !== "off") {
        return warning(
          `${JSON.stringify(argument)} is neither on nor off, so nothing changed. ${AUTOMODE_USAGE}`,
        );
      }
      if (thread.isOn === (word === "on")) return info(`Auto mode is already ${word}.`);
      thread.switchTo(word === "on");
      return info(`Auto mode is now ${word}: every call ${thread.isOn ? "is checked" : "runs unchecked"}.`);
    },
  };
}

const VERDICT_STATUS: SlashCommand = {
  name: "verdict-status",
  description: "Show the permission gate's settings",
  complete: () => [],
  async run(_argument, thread) {
    await takeUpEdits(thread);
    return info(settingsText(gateFacts(thread)));
  },
};

const SETTER_COMMANDS = SETTERS.map((setter): SlashCommand => {
  const command: SlashCommand = {
    name: setter.name,
    description: setter.description,
    complete: (typed, thread) => setter.complete(typed, thread.runtime.configuration.agentDir),
    run: (argument, thread) => setter.run(argument, thread.runtime.guard),
  };
  if (setter.name === "verdict-judge") return choosingModel(command);
  return setter.name === "verdict-role" || setter.name === "verdict-model" ? namingJudge(command) : command;
});
