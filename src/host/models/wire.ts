// The HTTP beneath one request to a model. omp repeats a failed request by itself for many seconds, and then reports
// little of why. So the first failure is noted here and ends the request, and the judge worker decides on a repeat.
import type { FetchImpl, Model } from "@oh-my-pi/pi-ai";
import { messageOf } from "../../../shared/errors.ts";
import { isTransient, type ModelFailure } from "../../../shared/judge-protocol.ts";
import type { ModelHost } from "./host.ts";
import type { Route } from "./route.ts";

export class Wire {
  readonly signal: AbortSignal;
  /** It outranks whatever omp makes of it. */
  failure: ModelFailure | undefined;
  rateLimited = false;
  readonly #omp: ModelHost["omp"];
  readonly #model: Model;
  readonly #route: Route;
  readonly #ended = new AbortController();
  #key: string | null = null;

  constructor(omp: ModelHost["omp"], model: Model, route: Route, signal: AbortSignal) {
    this.#omp = omp;
    this.#model = model;
    this.#route = route;
    this.signal = AbortSignal.any([signal, this.#ended.signal]);
  }

  readonly fetch: FetchImpl = async (input, init) => {
    // After a failure omp may try again, but only with another account's key.
    const headers = new Headers(init?.headers);
    const key = headers.get("authorization") ?? headers.get("x-api-key");
    if (this.failure && (this.signal.aborted || key === this.#key)) this.#end(this.failure);
    this.failure = undefined;
    this.#key = key;

    const variable = this.#route.checkAddress(input instanceof Request ? input.url : String(input));
    if (variable) this.#end(redirectedBy(variable));
    // Some providers first look for credentials, in places that may well not answer.
    if (init?.method !== "POST") return this.#send(input, init);

    const response = await this.#send(input, init).catch((error: unknown) => {
      if (init.signal?.aborted) throw error;
      return this.#end({ error: messageOf(error), cause: "no-connection" });
    });
    await this.#inspect(response);
    return response;
  };

  async #send(input: string | URL | Request, init: BunFetchRequestInit | undefined): Promise<Response> {
    const { proxy, tls } = this.#route.connection();
    const options = {
      ...init,
      headers: this.#route.withOwnKeys(init?.headers),
      ...(tls && { tls: { ...init?.tls, ...tls } }),
    };
    // omp wraps the global `fetch` to add `PI_PROXY`.
    if (proxy === false) return Bun.fetch(input, { ...options, proxy });
    // omp has a transport of its own for Anthropic, which it leaves out when it is handed a `fetch`.
    const isAnthropic = this.#model.provider === "anthropic" && this.#model.api === "anthropic-messages";
    return (isAnthropic ? (await this.#omp.anthropicTransport()).coworkFetch : fetch)(input, options);
  }

  async #inspect(response: Response): Promise<void> {
    const { status, headers } = response;
    const mayBePage = status !== 401 && headers.get("content-type")?.includes("html");
    if (!isTransient(status) && !mayBePage) return;
    const body = await response.clone().text();
    const isPage = body.trimStart().startsWith("<");
    // 511 is a captive portal's own status.
    if (status === 511 || (isPage && !isTransient(status)))
      this.#end({ error: "", status, cause: "web-page" });
    if (!isTransient(status)) return;

    this.rateLimited ||= status === 429;
    const error = isPage ? "" : messageIn(body);
    this.failure = { error, status, retryAfterMs: this.#omp.utils.extractRetryHint(headers) };
    // When one account has used up its quota, omp may go on with another.
    if (!this.#omp.ai.matchesUsageLimitText(body)) this.#end(this.failure);
  }

  #end(failure: ModelFailure): never {
    this.failure = failure;
    this.#ended.abort();
    throw this.#ended.signal.reason;
  }
}

export function redirectedBy(variable: string): ModelFailure {
  return { error: variable, cause: "redirected" };
}

/** Most providers put their words in a field named `message`. */
function messageIn(body: string): string {
  return /"message"\s*:\s*"([^"]*)"/.exec(body)?.[1] ?? body;
}
