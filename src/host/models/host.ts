// What the judge needs of omp. The host's modules are handed in, since only the entry can import the host's own copy.
import type { ApiKey, FetchImpl, Model, Usage } from "@oh-my-pi/pi-ai";
import type { ExtensionContext, Settings } from "@oh-my-pi/pi-coding-agent";
import type { Omp } from "../omp.ts";
import type { Environment } from "./environment.ts";

export interface ModelHost {
  readonly omp: Pick<Omp, "ai" | "utils" | "anthropicTransport">;
  /** The main agent's context. */
  context(): ModelContext;
  /** omp's settings. */
  settings(): RoleSettings;
  /** The spec from `--auto-mode-model`, or else from `OMP_AUTO_MODE_MODEL`. */
  override(): string | undefined;
  readonly environment: Environment;
  /** It is called for every gray call, so it must drop repeats. */
  warn(message: string): void;
}

export interface AiModule
  extends Pick<typeof import("@oh-my-pi/pi-ai"), "completeSimple" | "matchesUsageLimitText"> {
  /** omp adds this to the module that it hands to extensions. */
  readonly getBundledModels?: (provider: string) => Model[];
  /** This and the next exist from omp 18.2.4. */
  readonly isJudgmentApi?: (api: string) => boolean;
  readonly TypeSafeJudge?: new (options: JudgmentClientOptions) => JudgmentClient;
}

interface ModelContext {
  readonly models: Pick<ExtensionContext["models"], "current" | "list" | "resolve">;
  readonly modelRegistry: ExtensionContext["modelRegistry"];
  readonly sessionManager: Pick<ExtensionContext["sessionManager"], "getSessionId">;
}

type RoleSettings = Pick<
  Settings,
  | "getProjectSettings"
  | "getModelRole"
  | "getGlobalModelRole"
  | "getModelRoleProvenance"
  | "isProjectModelRoleRuntimeOverrideActive"
>;

interface JudgmentClientOptions {
  readonly apiKey: ApiKey;
  readonly api: string;
  readonly provider: string;
  readonly model: string;
  readonly baseUrl: string;
  readonly headers: Record<string, string> | undefined;
  readonly fetch: FetchImpl;
  readonly timeoutMs: number;
}

interface JudgmentClient {
  judge(
    request: {
      state: string;
      questions: Record<string, { type: "choice"; instructions: string; criteria: object }>;
    },
    options: { signal: AbortSignal },
  ): Promise<{ answers: Record<string, unknown>; usage: Usage }>;
}
