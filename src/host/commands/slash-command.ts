// What the slash commands have in common.
import { join } from "node:path";
import { auditDirectory } from "../../../shared/store-file.ts";
import type { Reply } from "../../config/setters.ts";
import type { GateFacts } from "../../ui/settings-text.ts";
import type { Thread } from "../thread.ts";

export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  /** Whole arguments that continue what has been typed. */
  complete(typed: string, thread: Thread): string[];
  /** What it throws is shown as a warning. */
  run(argument: string, thread: Thread): Reply | Promise<Reply>;
}

/** Edits to the config are otherwise noticed only by the next call. A loosening is put to the person as usual. */
export async function takeUpEdits({ isOn, project, runtime: { guard } }: Thread): Promise<void> {
  if (isOn && !guard.locked) await guard.start(project);
}

export function gateFacts(thread: Thread): GateFacts {
  const { configuration } = thread.runtime;
  return {
    isOn: thread.isOn,
    locked: thread.runtime.guard.locked,
    broken: thread.settings(thread.cwd).broken,
    developing: configuration.developing,
    config: configuration.config,
    configPath: configuration.configFile.path,
    builtinModelPath: join(configuration.packageRoot, "model"),
    auditDirectory: auditDirectory(configuration.agentDir),
    modelOverride: thread.runtime.launch.model,
    cascade: thread.judge.cascade(),
  };
}
