// omp's modules, and what differs between its versions.
import type { AgentSession, ExtensionAPI, ExtensionContext, Settings } from "@oh-my-pi/pi-coding-agent";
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
    | "extractRetryHint"
    | "getAgentDir"
    | "getConfigRootDir"
    | "getPluginsDir"
    | "getWorktreesDir"
    | "parseEnvFile"
  >;
  anthropicTransport(): Promise<typeof import("@oh-my-pi/pi-ai/providers/cowork-fetch")>;
  /** It rejects on the versions whose `settings` can be read and overridden directly. */
  settingsRegistry(): Promise<{ lookup(id: string): RegisteredSetting | undefined }>;
  /** `reset` empties omp's cache of the files that it has discovered. */
  discovery(): Promise<{ reset(): void }>;
  secrets(): Promise<typeof import("@oh-my-pi/pi-coding-agent/secrets")>;
  mcp(): Promise<typeof import("@oh-my-pi/pi-coding-agent/mcp/manager")>;
  shellSnapshots(): Promise<typeof import("@oh-my-pi/pi-coding-agent/utils/shell-snapshot")>;
}

interface RegisteredSetting {
  get(settings: unknown): unknown;
  override(settings: unknown, value: unknown): void;
}

/** One of omp's agents. */
export interface OmpAgent {
  readonly kind: "main" | "sub";
  readonly id: string;
  /** The main agent that it descends from, or itself. */
  readonly mainId: string | undefined;
  /** A subagent and an editor's thread each have their own. */
  readonly settings: Settings;
  readonly session:
    | Pick<
        AgentSession,
        | "agent"
        | "asyncJobManager"
        | "clientBridge"
        | "generateTitle"
        | "getAllToolNames"
        | "getToolByName"
        | "obfuscator"
      >
    | undefined;
  /** It is driven over ACP, which `mode` does not tell from plain rpc. */
  readonly isInEditor: boolean;
}

type Listing = { readonly kind?: string; readonly id?: string; readonly parentId?: string };

/** Neither `hasUI` nor a session's header tells a subagent reliably. One that omp does not list counts as one. */
export function identify(omp: Omp, context: ExtensionContext & { agent?: Listing }): OmpAgent {
  const agents = omp.agent.AgentRegistry.global().list();
  const listed = agents.find(({ session }) => session?.sessionManager === context.sessionManager);
  const self: Listing = context.agent ?? listed ?? {};
  const mainOf = (agent: Listing | undefined): string | undefined =>
    !agent || agent.kind === "main" ? agent?.id : mainOf(agents.find(({ id }) => id === agent.parentId));
  return {
    kind: self.kind === "main" ? "main" : "sub",
    id: self.id ?? "unknown",
    mainId: mainOf(self),
    settings: listed?.session?.settings ?? omp.agent.settings,
    session: listed?.session ?? undefined,
    isInEditor: listed?.session?.clientBridge !== undefined,
  };
}

/** The text with placeholders for the secrets that the user has listed for omp itself. */
export function withUsersPlaceholders({ session }: OmpAgent, text: string): string {
  return session?.obfuscator?.obfuscate(text) ?? text;
}

/** A call's input as the model wrote it, without the notes that omp keeps on it: symbols, hidden fields, functions. */
export function plainCopy(input: unknown): unknown {
  return JSON.parse(JSON.stringify(input) ?? "null");
}

export const HANDLER_TIMEOUT = "extensionHandlers.toolCallTimeoutMs";
type SettingId = typeof HANDLER_TIMEOUT | "ask.notify" | "tools.approval" | "bash.autoBackground.enabled";

interface OmpSetting {
  get(): unknown;
  /** For the agent whose settings these are, and the subagents that it starts from now on. Nothing is saved. */
  override(value: unknown): void;
}

/** Undefined on an omp that offers neither way to its settings. */
export async function settingOf(
  omp: Omp,
  settings: Settings,
  id: SettingId,
): Promise<OmpSetting | undefined> {
  if (typeof settings.override === "function") {
    return { get: () => settings.get(id), override: (value) => settings.override(id, value as never) };
  }
  const setting = (await omp.settingsRegistry().catch(() => undefined))?.lookup(id);
  return (
    setting && { get: () => setting.get(settings), override: (value) => setting.override(settings, value) }
  );
}
