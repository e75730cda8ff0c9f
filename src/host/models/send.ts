// One request to one model, through omp's providers and with the session's credentials.
import type { ApiKey, FetchImpl, Model, SimpleStreamOptions, Usage } from "@oh-my-pi/pi-ai";
import { messageOf } from "../../../shared/errors.ts";
import {
  type ModelReply,
  type ModelRequest,
  type Spending,
  THINKING_LEVELS,
  type ThinkingLevel,
} from "../../../shared/judge-protocol.ts";
import { redactForModel } from "../../../shared/secrets/redact.ts";
import type { ModelHost } from "./host.ts";
import { Route } from "./route.ts";
import { nameOf } from "./specs.ts";
import { redirectedBy, Wire } from "./wire.ts";

interface Access {
  readonly apiKey: ApiKey;
  readonly fetch: FetchImpl;
  readonly signal: AbortSignal;
}

type RequestOf<Kind> = Extract<ModelRequest, { kind: Kind }>;

/** The wire lets omp see only a used-up quota, which it should not wait for. */
const LONGEST_HOST_WAIT_MS = 1;
/** Longer than any attempt, so that the signal decides. The client's default of 10 s would repeat a slow request. */
const JUDGMENT_TIMEOUT_MS = 60_000;

export class Sender {
  readonly #host: ModelHost;
  readonly #rejectsTemperature = new Set<string>();

  constructor(host: ModelHost) {
    this.#host = host;
  }

  /** Never rejects. An error is redacted, since a provider may quote the key that it turned down. */
  async send(model: Model, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const route = new Route(model, this.#host.environment);
    const wire = new Wire(this.#host.omp, model, route, signal);
    const reply = await this.#attempt(model, request, route, wire).catch(
      (error: unknown): ModelReply => ({ error: messageOf(error), status: statusOf(error) }),
    );
    if (!("error" in reply)) return { ...reply, rateLimited: wire.rateLimited };
    const { error, ...rest } = wire.failure ?? reply;
    const rateLimited = wire.rateLimited || rest.status === 429;
    return { ...rest, error: redactForModel(error), spending: reply.spending, rateLimited };
  }

  async #attempt(model: Model, request: ModelRequest, route: Route, wire: Wire): Promise<ModelReply> {
    const { modelRegistry, sessionManager } = this.#host.context();
    const headers = await modelRegistry.resolveModelHeaders(model, wire.signal);
    const catalogue = this.#host.omp.ai.getBundledModels?.(model.provider) ?? [];
    const variable = route.checkModel(catalogue) ?? route.checkHeaders(headers);
    if (variable) return redirectedBy(variable);

    // A resolver, not a key: omp refreshes and rotates it.
    const apiKey = modelRegistry.resolver(model, sessionManager.getSessionId());
    const access = { apiKey, fetch: wire.fetch, signal: wire.signal };
    return request.kind === "chat"
      ? this.#chat(model, request, access)
      : this.#judgment(model, request, access, headers);
  }

  async #chat(model: Model, request: RequestOf<"chat">, access: Access): Promise<ModelReply> {
    const withTemperature =
      model.api !== "openai-codex-responses" && !this.#rejectsTemperature.has(nameOf(model));
    const { content, stopReason, errorMessage, errorStatus, usage } = await this.#host.omp.ai.completeSimple(
      model,
      {
        systemPrompt: [request.instructions],
        messages: [{ role: "user", content: request.transcript, timestamp: Date.now() }],
      },
      {
        ...access,
        maxTokens: request.maxTokens,
        promptCacheKey: `verdict-${this.#host.context().sessionManager.getSessionId()}`,
        maxRetryDelayMs: LONGEST_HOST_WAIT_MS,
        ...(withTemperature && { temperature: 0 }),
        ...thinkingOptions(model, request.model.thinking),
      },
    );
    const spending = spendingOf(usage);
    if (stopReason !== "error" && stopReason !== "aborted") {
      return { text: content.map((part) => (part.type === "text" ? part.text : "")).join(""), spending };
    }
    const error = errorMessage ?? `the request ended as "${stopReason}"`;
    if (withTemperature && /temperature/i.test(error)) {
      this.#rejectsTemperature.add(nameOf(model));
      return this.#chat(model, request, access);
    }
    return { error, status: errorStatus, spending };
  }

  async #judgment(
    model: Model,
    request: RequestOf<"judgment">,
    { apiKey, fetch, signal }: Access,
    headers: Record<string, string> | undefined,
  ): Promise<ModelReply> {
    const { TypeSafeJudge } = this.#host.omp.ai;
    if (!TypeSafeJudge) throw new Error("this omp has no client for judgment models");
    const client = new TypeSafeJudge({
      apiKey,
      api: model.api,
      provider: model.provider,
      model: model.id,
      baseUrl: model.baseUrl,
      headers,
      fetch,
      timeoutMs: JUDGMENT_TIMEOUT_MS,
    });
    const { instructions, criteria, transcript } = request;
    const { answers, usage } = await client.judge(
      { state: transcript, questions: { verdict: { type: "choice", instructions, criteria } } },
      { signal },
    );
    // Only some routes report a price. The catalogue's is per million tokens.
    const cost =
      usage.cost.total || (usage.input * model.cost.input + usage.output * model.cost.output) / 1e6;
    return { text: JSON.stringify(answers.verdict), spending: { ...spendingOf(usage), cost } };
  }
}

/** omp throws on a level that the model lacks, so the nearest lower one is taken, as `--model` does. */
function thinkingOptions(model: Model, level: ThinkingLevel): SimpleStreamOptions {
  if (level === "off") return { disableReasoning: true };
  const efforts = model.thinking?.efforts ?? [];
  const allowed: readonly string[] = THINKING_LEVELS.slice(0, THINKING_LEVELS.indexOf(level) + 1);
  return { reasoning: efforts.findLast((effort) => allowed.includes(effort)) ?? efforts[0] };
}

function spendingOf({ input, cacheRead, cacheWrite, output, cost }: Usage): Spending {
  return {
    inputTokens: input + cacheRead + cacheWrite,
    cachedTokens: cacheRead,
    outputTokens: output,
    cost: cost.total,
  };
}

function statusOf(error: unknown): number | undefined {
  return error instanceof Error && "status" in error && typeof error.status === "number"
    ? error.status
    : undefined;
}
