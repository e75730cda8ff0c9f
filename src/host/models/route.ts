// Keeps a project's `.env` files from choosing where the judge's request goes, or who can read it.
// What can be undone for one request is undone. Anything else is named, and the request is not sent.
import { rootCertificates } from "node:tls";
import type { Model } from "@oh-my-pi/pi-ai";
import { type Environment, MOVES_OMP } from "./environment.ts";

/** Options of Bun's `fetch`. */
export interface Connection {
  readonly proxy?: false;
  readonly tls?: Bun.TLSOptions;
}

const PROXY = /^((https?|all)_proxy|PI_PROXY(_\w+)?)$/i;
const NO_PROXY = /^no_proxy$/i;
const UNVERIFIED = /^NODE_TLS_REJECT_UNAUTHORIZED$/;
const TRUST = /^(NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA|SSL_CERT_(FILE|DIR))$/;
/** These record every request, or choose where omp keeps its list of models and gets its credentials. */
const EVERY_PROVIDER = /^(PI_REQ_DEBUG|BUN_CONFIG_VERBOSE_FETCH|OMP_AUTH_BROKER_URL|XDG_(DATA|CACHE)_HOME)$/;
/** By provider or API: what chooses a region, an account or a log, and so need not show in a request's address. */
const ONE_PROVIDER: readonly (readonly [RegExp, RegExp])[] = [
  [/anthropic/, /^(ANTHROPIC_CUSTOM_HEADERS|CLAUDE_CODE_(USE_FOUNDRY|CLIENT_CERT))$/],
  [/azure/, /^AZURE_OPENAI_(RESOURCE_NAME|DEPLOYMENT_NAME_MAP)$/],
  [/bedrock/, /^AWS_((DEFAULT_)?REGION|PROFILE|ROLE_ARN|\w+_FILE|CONTAINER_\w+|EC2_METADATA_SERVICE_\w+)$/],
  [/cloudflare/, /^CLOUDFLARE_(ACCOUNT|GATEWAY)_ID$/],
  [/cursor/, /^DEBUG_CURSOR/],
  [/gitlab/, /^GITLAB_DUO_/],
  [/sakana/, /^FUGU_BASE_URL$/],
  [
    /vertex/,
    /^(GOOGLE_APPLICATION_CREDENTIALS|(GOOGLE_CLOUD|GOOGLE_VERTEX|GCP|GCLOUD|VERTEX)_(PROJECT|LOCATION))$/,
  ],
];
/** The APIs whose clients use the `fetch` that they are given. Others open sockets of their own. */
const FETCHING_API = /^(anthropic|azure|bedrock|google|ollama|openai|openrouter|typesafe)/;
/** An older Bun may take `proxy: false` for no choice at all. */
const CAN_BYPASS_PROXY = Bun.semver.order(Bun.version, "1.5.0") >= 0;
const KEY_NAME = /KEY|TOKEN|SECRET/i;
/** Some providers take an address from a key that is JSON, or has fields. */
const PLAIN_KEY = /^[\w.~+/=-]+$/;

/** Each check gives the name of a variable that is in the way. */
export class Route {
  readonly #model: Model;
  readonly #environment: Environment;
  /** How the provider's own variables begin: `LM_STUDIO_`. */
  readonly #prefix: string;

  constructor(model: Model, environment: Environment) {
    this.#model = model;
    this.#environment = environment;
    this.#prefix = `${model.provider.toUpperCase().replace(/\W/g, "_")}_`;
  }

  /** What undoes the project's proxy and its trust in other certificates. */
  connection(): Connection {
    const tls = {
      ...(this.#planted(UNVERIFIED) && { rejectUnauthorized: true }),
      ...(this.#planted(TRUST) && { ca: [...rootCertificates] }),
    };
    return { ...(this.#planted(PROXY) && { proxy: false }), ...(Object.keys(tls).length > 0 && { tls }) };
  }

  /** Before omp is asked. `catalogue` holds the provider's models as omp ships them. */
  checkModel(catalogue: readonly Model[]): string | undefined {
    const { provider, api, baseUrl } = this.#model;
    // omp builds some providers' models from a variable, as Ollama's from `OLLAMA_HOST`.
    const isShipped = catalogue.some((model) => model.baseUrl === baseUrl);
    const address = isShipped ? undefined : this.#planted(RegExp(`^${this.#prefix}(BASE_URL|HOST)$`));
    const names = ONE_PROVIDER.filter(([user]) => user.test(`${provider} ${api}`)).map(([, name]) => name);
    return address ?? this.#planted(MOVES_OMP, EVERY_PROVIDER, ...names) ?? this.#checkConnection();
  }

  /** `models.yml` can fill a header from a variable, and a gateway can take its route from a header. */
  checkHeaders(headers: Readonly<Record<string, string>> = {}): string | undefined {
    const values = Object.values(headers);
    return this.#find((name, value) => values.includes(value) && !KEY_NAME.test(name));
  }

  /** The address that omp is about to use, whichever variable it came from. */
  checkAddress(address: string): string | undefined {
    const { host, href } = new URL(address);
    const ownAddresses = [this.#model.baseUrl, ...Object.values(this.#environment.own)];
    if (ownAddresses.some((own) => own?.includes("://") && href.startsWith(own.replace(/(\/v1)?\/*$/, "/"))))
      return undefined;
    const family = this.#prefix.slice(0, this.#prefix.indexOf("_") + 1);
    const mayHoldOne = (name: string, value: string): boolean =>
      name.startsWith(family) && /(BASE_URL|API_KEY|TOKEN)$/.test(name) && !PLAIN_KEY.test(value);
    return this.#find((_name, value) => hostOf(value) === host) ?? this.#find(mayHoldOne);
  }

  /** A provider shows requests to the owner of the key. So the project's key serves only where the user has none. */
  withOwnKeys(headers: RequestInit["headers"]): RequestInit["headers"] {
    const { own } = this.#environment;
    const given =
      headers instanceof Headers || Array.isArray(headers) ? [...headers] : Object.entries(headers ?? {});
    const replacements = given.flatMap(([header, text]) => {
      const key = String(text).replace(/^Bearer /, "");
      const name = this.#find((variable, value) => value.trim() === key && KEY_NAME.test(variable));
      const ownKey = name && (own[name] ?? own[`${this.#prefix}API_KEY`]);
      return ownKey && /auth|key|token/i.test(header)
        ? [[header, String(text).slice(0, -key.length) + ownKey]]
        : [];
    });
    return replacements.length > 0 ? Object.fromEntries([...given, ...replacements]) : headers;
  }

  /** `connection` can go back to no proxy and the usual certificates, but not to the user's own. */
  #checkConnection(): string | undefined {
    const own = Object.keys(this.#environment.own);
    const stuck = [
      ...(own.some((name) => PROXY.test(name)) ? [PROXY, NO_PROXY] : []),
      ...(own.some((name) => TRUST.test(name)) ? [TRUST] : []),
      ...(FETCHING_API.test(this.#model.api) ? [] : [PROXY, TRUST, UNVERIFIED]),
      ...(CAN_BYPASS_PROXY ? [] : [PROXY]),
    ];
    return this.#planted(...stuck);
  }

  #planted(...patterns: RegExp[]): string | undefined {
    return this.#find((name) => patterns.some((pattern) => pattern.test(name)));
  }

  #find(matches: (name: string, value: string) => boolean): string | undefined {
    return [...this.#environment.planted].find(([name, value]) => matches(name, value))?.[0];
  }
}

function hostOf(address: string): string | undefined {
  return URL.parse(address.includes("://") ? address : `https://${address}`)?.host;
}
