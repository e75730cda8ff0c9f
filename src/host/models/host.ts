// What the judge needs of omp. The host's modules are handed in, since only the entry can import the host's own copy.
import type { ApiKey, completeSimple, FetchImpl, Usage } from "@oh-my-pi/pi-ai";
import type { ExtensionContext, Settings } from "@oh-my-pi/pi-coding-agent";

export interface ModelHost {
  /** The namespace of `@oh-my-pi/pi-ai`. */
  readonly ai: AiModule;
  /** The main agent's context. */
  context(): ModelContext;
  /** omp's settings. */
  settings(): RoleSettings;
  /** The spec from `--auto-mode-model`, or else from `OMP_AUTO_MODE_MODEL`. */
  override(): string | undefined;
  /** The variables that the project has set, of those through which omp chooses models. */
  readonly projectVariables?: readonly string[];
  /** It is called for every gray call, so it must drop repeats. */
  warn(message: string): void;
}

export interface AiModule {
  readonly completeSimple: typeof completeSimple;
  /** This and the next exist from omp 18.2.4. */
  readonly isJudgmentApi?: (api: string) => boolean;
  readonly TypeSafeJudge?: new (options: JudgmentClientOptions) => JudgmentClient;
}

interface ModelContext {
  readonly models: Pick<ExtensionContext["models"], "current" | "resolve">;
  readonly modelRegistry: ExtensionContext["modelRegistry"];
  readonly sessionManager: Pick<ExtensionContext["sessionManager"], "getSessionId">;
}

type RoleSettings = Pick<
  Settings,
  "getModelRole" | "getGlobalModelRole" | "getModelRoleProvenance" | "isProjectModelRoleRuntimeOverrideActive"
>;

interface JudgmentClientOptions {
  readonly apiKey: ApiKey;
  readonly api: string;
  readonly provider: string;
  readonly model: string;
  readonly baseUrl: string;
  readonly headers: Record<string, string> | undefined;
  readonly fetch: FetchImpl | undefined;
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
