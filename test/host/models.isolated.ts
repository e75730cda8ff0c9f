// omp's own settings, model matching and chat client, against a server on loopback.
import { afterAll, beforeEach, describe, expect, test } from "bun:test";
import * as realAi from "@oh-my-pi/pi-ai";
import { buildModel } from "@oh-my-pi/pi-catalog/build";
import { Settings } from "@oh-my-pi/pi-coding-agent/config/settings";
import { createExtensionModelQuery } from "@oh-my-pi/pi-coding-agent/extensibility/extensions/model-api";
import * as utils from "@oh-my-pi/pi-utils";
import { DEFAULT_CONFIG, DEFAULT_TIERS } from "../../src/config/defaults.ts";
import { HostModels } from "../../src/host/models/panel.ts";

let received = [];
let respond = () => answer("hello");
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    const body = await request.json();
    received.push({
      ...body,
      path: new URL(request.url).pathname,
      key: request.headers.get("authorization"),
    });
    return respond(body);
  },
});
afterAll(() => server.stop(true));
beforeEach(() => {
  received = [];
  respond = () => answer("hello");
});

function answer(content) {
  const usage = { prompt_tokens: 1000, completion_tokens: 10 };
  const chunk = JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason: "stop" }], usage });
  return new Response(`data: ${chunk}\n\ndata: [DONE]\n\n`, {
    headers: { "content-type": "text/event-stream" },
  });
}
const failure = (status, message, headers) => Response.json({ error: { message } }, { status, headers });

const model = (id, rest) =>
  buildModel({
    id,
    name: id,
    provider: "mock",
    api: "openai-completions",
    baseUrl: server.url.origin,
    reasoning: true,
    input: ["text"],
    cost: { input: 2, output: 10, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 100_000,
    maxTokens: 8192,
    ...rest,
  });
const CHAT = ["main", "wise", "tiny", "planted", "llama:8b"].map((id) => model(id));
const JEV = { ...model("jev-latest"), provider: "typesafe", api: "typesafe" };

/** Enough of a newer omp to choose a judgment model. The end-to-end tests ask one. */
const newerAi = { ...realAi, TypeSafeJudge: class {}, isJudgmentApi: (api) => api === "typesafe" };

let anthropicRequests = 0;
async function anthropicTransport() {
  anthropicRequests++;
  return import("@oh-my-pi/pi-ai/providers/cowork-fetch");
}

function setUp({
  roles = {},
  projectRoles = {},
  override,
  session = "main",
  ai = realAi,
  keys = ["key-of-session"],
} = {}) {
  const settings = Settings.isolated();
  for (const [role, spec] of Object.entries(roles)) settings.setModelRole(role, spec);
  for (const [role, spec] of Object.entries(projectRoles)) settings.setProjectModelRole(role, spec);
  const searches = { count: 0 };
  const modelRegistry = {
    getAvailable: (kind) => ++searches.count && (kind === "all" ? [...CHAT, JEV] : CHAT),
    resolver:
      () =>
      ({ error }) =>
        keys[error ? 1 : 0],
    resolveModelHeaders: async ({ headers }) => headers,
  };
  const facade = createExtensionModelQuery(modelRegistry, settings, () =>
    CHAT.find(({ id }) => id === session),
  );
  const warnings = [];
  const models = new HostModels({
    omp: { ai, utils, anthropicTransport },
    environment: { own: {}, planted: new Map() },
    context: () => ({ models: facade, modelRegistry, sessionManager: { getSessionId: () => "session" } }),
    settings: () => settings,
    override: () => override,
    warn: (message) => warnings.includes(message) || warnings.push(message),
  });
  const panel = (config) => models.panel({ ...DEFAULT_CONFIG, ...config });
  const send = (classifierModel) =>
    models.send(
      {
        kind: "chat",
        model: panel({ classifierModel }).model,
        instructions: "rules",
        transcript: "call",
        maxTokens: 512,
      },
      new AbortController().signal,
    );
  return { models, panel, send, warnings, searches };
}

const TIERED = { semanticAdjudication: DEFAULT_TIERS };
const spec = (classifierModel) => ({ classifierModel });

describe("choosing", () => {
  // Each row: the case, the host, the config, the model with its thinking level, and the one warning.
  test.each(
    [
      ["nothing set", {}, {}, "mock/main off"],
      ["the config", {}, spec("mock/wise:low"), "mock/wise low"],
      ["the flag over the config", { override: "tiny" }, spec("mock/wise"), "mock/tiny off"],
      ["a role's level", { roles: { own: "gone/x, mock/wise:high" } }, spec("@own"), "mock/wise high"],
      ["a level on a role", { roles: { own: "mock/wise:high" } }, spec("@own:low"), "mock/wise low"],
      ["a colon in an id", {}, spec("mock/llama:8b"), "mock/llama:8b off"],
      ["a level after such an id", {}, spec("mock/llama:8b:max"), "mock/llama:8b max"],
      ["an unknown suffix", {}, spec("mock/wise:loud"), "mock/wise off", "not a thinking level"],
      ["an unknown model", {}, spec("gone/x"), "mock/main off", '"gone/x" cannot be used'],
      ["a ring of roles", { roles: { a: "@b", b: "@a" } }, spec("@a"), "mock/main off", "cannot be used"],
      ["a floor on a chat model", {}, { classifierMinConfidence: 50 }, "mock/main off", "has no effect"],
      ["an unknown fallback", {}, { classifierFallbackModel: "gone/x" }, "mock/main off", "no fallback"],
      ["a judgment model", { ai: newerAi }, spec("typesafe/jev-latest"), "typesafe/jev-latest off"],
      [
        "a level on one",
        { ai: newerAi },
        spec("jev-latest:low"),
        "typesafe/jev-latest off",
        "no thinking levels",
      ],
      ["one on an older omp", {}, spec("typesafe/jev-latest"), "mock/main off", "18.2.4"],
      ["Tier 2's role", { roles: { adjudicator: "mock/wise:low", smol: "tiny" } }, TIERED, "mock/wise off"],
      ["Tier 2's flag", { roles: { adjudicator: "wise" }, override: "tiny" }, TIERED, "mock/tiny off"],
      ["Tier 2 on smol", { roles: { adjudicator: "gone/x", smol: "tiny" } }, TIERED, "mock/tiny off"],
      [
        "Tier 2 past a judgment model",
        { ai: newerAi, roles: { adjudicator: "jev-latest", smol: "tiny" } },
        TIERED,
        "mock/tiny off",
      ],
      [
        "Tier 2 on the session",
        { roles: { default: "mock/main" } },
        TIERED,
        "mock/main off",
        "session's own model",
      ],
      ...[
        [
          "a project's role",
          { roles: { adjudicator: "wise" }, projectRoles: { adjudicator: "planted" } },
          TIERED,
        ],
        [
          "one behind the user's",
          { roles: { adjudicator: "@slow", slow: "wise" }, projectRoles: { slow: "planted" } },
          TIERED,
        ],
        [
          "a project's default",
          { roles: { default: "wise" }, projectRoles: { default: "planted" }, session: "planted" },
          {},
        ],
      ].map((row) => [...row, "mock/wise off", "cannot choose its own judge"]),
    ].map(([name, host, config, expected, warning]) => [name, { host, config, expected, warning }]),
  )("%s", (_name, { host, config, expected, warning }) => {
    const { panel, warnings } = setUp(host);
    panel(config);
    const { model, fallback } = panel(config);
    expect(`${model.name} ${model.thinking}`).toBe(expected);
    expect(fallback?.model).toBeUndefined();
    expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test("a project's default does not fill a role that is not set", () => {
    expect(setUp({ projectRoles: { default: "planted" } }).panel(TIERED).model.name).toBe("mock/main");
  });

  test("nothing is looked up before it is needed, or twice in a session", () => {
    const { models, panel, searches } = setUp();
    expect(searches.count).toBe(0);
    panel(spec("gone/x"));
    panel(spec("gone/x"));
    expect(searches.count).toBe(1);
    models.reset();
    panel(spec("gone/x"));
    expect(searches.count).toBe(2);
  });
});

describe("sending", () => {
  test("a request has the session's key, temperature 0 and its level, and the reply is priced", async () => {
    const reply = await setUp().send("mock/wise:low");
    expect(received).toMatchObject([
      { model: "wise", key: "Bearer key-of-session", temperature: 0, reasoning_effort: "low" },
    ]);
    expect(reply).toMatchObject({ text: "hello", spending: { inputTokens: 1000, outputTokens: 10 } });
    expect(reply.spending.cost).toBeCloseTo(0.0021, 6);
  });

  test("a level that the model lacks becomes its nearest", async () => {
    expect(await setUp().send("mock/wise:max")).toMatchObject({ text: "hello" });
  });

  test("a rejected temperature is dropped, and the model remembered", async () => {
    respond = (body) =>
      "temperature" in body ? failure(400, "Unsupported parameter: temperature") : answer("hello");
    const { send } = setUp();
    expect([await send("wise"), await send("wise")]).toMatchObject([{ text: "hello" }, { text: "hello" }]);
    expect(received.map(({ temperature }) => temperature)).toEqual([0, undefined, undefined]);
  });

  test("the Codex API never gets a temperature", async () => {
    const sent = [];
    const completeSimple = async (_model, _context, options) => Promise.reject(sent.push(options));
    CHAT.push({ ...model("codex"), api: "openai-codex-responses" });
    await setUp({ ai: { completeSimple } }).send("mock/codex");
    expect(sent[0]).not.toHaveProperty("temperature");
  });

  test.each(["openai-completions", "openai-responses", "anthropic-messages", "google-generative-ai"])(
    "%s does not repeat a refused request",
    async (api) => {
      CHAT.push(model(api, { api, provider: api === "anthropic-messages" ? "anthropic" : "mock" }));
      const before = anthropicRequests;
      respond = () => failure(429, "slow down", { "retry-after": "1" });
      expect(await setUp().send(api)).toMatchObject({
        error: "slow down",
        status: 429,
        retryAfterMs: 1000,
        rateLimited: true,
      });
      expect(received).toHaveLength(1);
      expect(anthropicRequests - before).toBe(api === "anthropic-messages" ? 1 : 0);
    },
  );

  test("a used-up quota moves on to the user's next account", async () => {
    respond = () =>
      received.at(-1).key === "Bearer first"
        ? failure(429, "usage limit reached", { "retry-after": "3600" })
        : answer("hello");
    expect(await setUp({ keys: ["first", "second"] }).send("wise")).toMatchObject({ text: "hello" });
    expect(await setUp({ keys: ["first"] }).send("wise")).toMatchObject({
      status: 429,
      retryAfterMs: 3_600_000,
    });
    expect(received.map(({ key }) => key)).toEqual(["Bearer first", "Bearer second", "Bearer first"]);
  });

  test("a stream that is labelled as HTML is read", async () => {
    respond = () => new Response(answer("hello").body, { headers: { "content-type": "text/html" } });
    expect(await setUp().send("wise")).toMatchObject({ text: "hello" });
  });

  test("a failure has its status, and not the key that it quotes", async () => {
    respond = () => failure(401, `Incorrect key sk-${"a1".repeat(12)}`);
    expect(await setUp().send("wise")).toMatchObject({
      status: 401,
      error: expect.stringContaining("<redacted:sk>"),
    });
  });
});
