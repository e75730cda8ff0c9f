// omp's modules, and what differs between its versions.
import type { ExtensionAPI, ExtensionContext } from "@oh-my-pi/pi-coding-agent";
import type { AiModule } from "./models/host.ts";

export type TerminalModule = Pick<
  typeof import("@oh-my-pi/pi-tui"),
  "TERMINAL" | "extractPrintableText" | "isKeyRelease" | "matchesKey"
>;

export interface Omp {
  readonly agent: Pick<ExtensionAPI["pi"], "AgentRegistry" | "discoverContextFiles" | "settings">;
  readonly ai: AiModule;
  readonly tui: TerminalModule;
  readonly utils: Pick<
    typeof import("@oh-my-pi/pi-utils"),
    "filterChildShellEnv" | "getAgentDir" | "getPluginsDir" | "getWorktreesDir"
  >;
  /** It rejects on the versions whose `settings` can be read and overridden directly. */
  settingsRegistry(): Promise<{ lookup(id: string): RegisteredSetting | undefined }>;
}

interface RegisteredSetting {
  get(settings: unknown): unknown;
  override(settings: unknown, value: unknown): void;
}

export interface AgentIdentity {
  readonly kind: "main" | "sub";
  readonly id: string;
}

/** Neither `hasUI` nor a session's header tells a subagent reliably. One that omp does not list counts as one. */
export function identify(omp: Omp, context: ExtensionContext & { agent?: AgentIdentity }): AgentIdentity {
  const { kind = "sub", id = "unknown" } =
    context.agent ??
    omp.agent.AgentRegistry.global()
      .list()
      .find(({ session }) => session?.sessionManager === context.sessionManager) ??
    {};
  return { kind: kind === "main" ? "main" : "sub", id };
}

export const HANDLER_TIMEOUT = "extensionHandlers.toolCallTimeoutMs";
type SettingId = typeof HANDLER_TIMEOUT | "ask.notify";

interface OmpSetting {
  get(): unknown;
  /** For this process and the subagents that it starts from now on. Nothing is saved. */
  override(value: number): void;
}

/** Undefined on an omp that offers neither way to its settings. */
export async function settingOf(omp: Omp, id: SettingId): Promise<OmpSetting | undefined> {
  const { settings } = omp.agent;
  if (typeof settings.override === "function") {
    return { get: () => settings.get(id), override: (value) => settings.override(id, value as never) };
  }
  const setting = (await omp.settingsRegistry().catch(() => undefined))?.lookup(id);
  return (
    setting && { get: () => setting.get(settings), override: (value) => setting.override(settings, value) }
  );
}
