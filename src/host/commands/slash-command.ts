// What the slash commands have in common.
import { join } from "node:path";
import { auditDirectory } from "../../../shared/store-file.ts";
import type { SetterReply } from "../../config/setters.ts";
import type { GateFacts } from "../../ui/settings-text.ts";
import type { Runtime } from "../runtime.ts";

export type Reply = SetterReply;

export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  /** Whole arguments that continue what has been typed. */
  complete(typed: string, runtime: Runtime): string[];
  /** What it throws is shown as a warning. */
  run(argument: string, runtime: Runtime): Reply | Promise<Reply>;
}

export function info(message: string): Reply {
  return { level: "info", message };
}

export function warning(message: string): Reply {
  return { level: "warning", message };
}

/** Edits to the config are otherwise noticed only by the next call. A loosening is put to the person as usual. */
export async function takeUpEdits({ isOn, guard }: Runtime): Promise<void> {
  if (isOn && !guard.locked) await guard.start();
}

export function gateFacts(runtime: Runtime): GateFacts {
  const { configuration } = runtime;
  return {
    isOn: runtime.isOn,
    locked: runtime.guard.locked,
    broken: runtime.settings(runtime.cwd).broken,
    developing: configuration.developing,
    config: configuration.config,
    configPath: configuration.configFile.path,
    builtinModelPath: join(configuration.packageRoot, "model"),
    auditDirectory: auditDirectory(configuration.agentDir),
    modelOverride: runtime.launch.model,
    cascade: runtime.judge.cascade(),
  };
}
