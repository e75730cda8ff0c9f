// What the slash commands have in common.
import { join } from "node:path";
import { messageOf } from "../../../shared/errors.ts";
import { auditDirectory } from "../../../shared/store-file.ts";
import { NO_JUDGE } from "../../config/defaults.ts";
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

/** The model that the next call would really go to. */
export function judgeOf({ runtime, models }: Thread): string {
  const { config } = runtime.configuration;
  if (config.semanticAdjudication?.tier2Model === NO_JUDGE)
    return "none, so you are asked and nothing is sent";
  try {
    return models.panel(config).model?.name ?? "no model can be used; choose one with /verdict-judge";
  } catch (error) {
    return `no model can be used: ${messageOf(error)}`;
  }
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
    judge: judgeOf(thread),
    modelOverride: thread.runtime.launch.model,
    cascade: thread.judge.cascade(),
  };
}
