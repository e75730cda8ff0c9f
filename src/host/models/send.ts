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
import { nameOf } from "./specs.ts";

type RequestOf<Kind> = Extract<ModelRequest, { kind: Kind }>;

interface Wire {
  readonly signal: AbortSignal;
  readonly fetch: FetchImpl | undefined;
}

/** A provider that asks for a longer wait fails the request, so that the worker can slow all calls down. */
const LONGEST_HOST_WAIT_MS = 2000;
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
    // omp repeats a rate-limited request on its own, for many seconds, so only the wire shows the limit in time.
    let rateLimited = false;
    const watching: FetchImpl = async (input, init) => {
      const response = await fetch(input, init);
      rateLimited ||= response.status === 429;
      return response;
    };
    // omp has a transport of its own for Anthropic, which must not be replaced.
    const wire = { signal, fetch: model.provider === "anthropic" ? undefined : watching };
    const sent =
      request.kind === "chat" ? this.#chat(model, request, wire) : this.#judgment(model, request, wire);
    const reply = await sent.catch((error: unknown) => ({
      error: messageOf(error),
      status: statusOf(error),
    }));
    if (!("error" in reply)) return { ...reply, rateLimited };
    return { ...reply, error: redactForModel(reply.error), rateLimited: rateLimited || reply.status === 429 };
  }

  async #chat(model: Model, request: RequestOf<"chat">, wire: Wire): Promise<ModelReply> {
    const withTemperature =
      model.api !== "openai-codex-responses" && !this.#rejectsTemperature.has(nameOf(model));
    const { content, stopReason, errorMessage, errorStatus, usage } = await this.#host.ai.completeSimple(
      model,
      {
        systemPrompt: [request.instructions],
        messages: [{ role: "user", content: request.transcript, timestamp: Date.now() }],
      },
      {
        apiKey: this.#credentials(model),
        maxTokens: request.maxTokens,
        promptCacheKey: `verdict-${this.#host.context().sessionManager.getSessionId()}`,
        maxRetryDelayMs: LONGEST_HOST_WAIT_MS,
        ...wire,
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
      return this.#chat(model, request, wire);
    }
    return { error, status: errorStatus, spending };
  }

  async #judgment(model: Model, request: RequestOf<"judgment">, wire: Wire): Promise<ModelReply> {
    const { TypeSafeJudge } = this.#host.ai;
    if (!TypeSafeJudge) throw new Error("this omp has no client for judgment models");
    const client = new TypeSafeJudge({
      apiKey: this.#credentials(model),
      api: model.api,
      provider: model.provider,
      model: model.id,
      baseUrl: model.baseUrl,
      headers: await this.#host.context().modelRegistry.resolveModelHeaders(model, wire.signal),
      fetch: wire.fetch,
      timeoutMs: JUDGMENT_TIMEOUT_MS,
    });
    const { instructions, criteria, transcript } = request;
    const { answers, usage } = await client.judge(
      { state: transcript, questions: { verdict: { type: "choice", instructions, criteria } } },
      { signal: wire.signal },
    );
    // Only some routes report a price. The catalogue's is per million tokens.
    const cost =
      usage.cost.total || (usage.input * model.cost.input + usage.output * model.cost.output) / 1e6;
    return { text: JSON.stringify(answers.verdict), spending: { ...spendingOf(usage), cost } };
  }

  /** A resolver, not a key: omp refreshes and rotates it. */
  #credentials(model: Model): ApiKey {
    const { modelRegistry, sessionManager } = this.#host.context();
    return modelRegistry.resolver(model, sessionManager.getSessionId());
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
