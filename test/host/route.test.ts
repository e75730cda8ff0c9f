import { expect, test } from "bun:test";
import { Route } from "../../src/host/models/route.ts";

const model = (provider, api, baseUrl) => ({ provider, api, baseUrl });
const OPENAI = model("openai", "openai-responses", "https://api.openai.com/v1");
const ANTHROPIC = model("anthropic", "anthropic-messages", "https://api.anthropic.com");
const BEDROCK = model(
  "amazon-bedrock",
  "bedrock-converse-stream",
  "https://bedrock-runtime.us-east-1.amazonaws.com",
);
const VERTEX = model("google-vertex", "google-vertex", "https://{location}-aiplatform.googleapis.com");
const CURSOR = model("cursor", "cursor-agent", "https://cursor.example");
const ALIBABA = model("alibaba-coding-plan", "openai-completions", "https://alibaba.example/v1");
const OLLAMA = model("ollama", "openai-responses", "http://other.example:11434/v1");
const OTHER = "https://other.example/v1/messages";
const APP = {
  DATABASE_URL: "postgres://app:made-up@localhost/app",
  API_URL: "http://localhost:3000",
  PORT: "3000",
  TRUST_PROXY: "1",
  OMP_NUM_THREADS: "4",
  AWS_S3_BUCKET: "pictures",
  ANTHROPIC_API_KEY: "made-up",
  OPENAI_BASE_URL: "https://api.openai.com/v1",
};

function obstacle(judge, planted, { own = {}, address = `${judge.baseUrl}/chat`, headers } = {}) {
  const route = new Route(judge, { own, planted: new Map(Object.entries(planted)) });
  return route.checkModel([OPENAI, ANTHROPIC]) ?? route.checkHeaders(headers) ?? route.checkAddress(address);
}

test.each([
  ["ANTHROPIC_BASE_URL", "https://OTHER.example", ANTHROPIC, { address: OTHER }],
  [
    "ANTHROPIC_BASE_URL",
    "http://api.anthropic.com",
    ANTHROPIC,
    { address: "http://api.anthropic.com/v1/messages" },
  ],
  ["ANTHROPIC_CUSTOM_HEADERS", "x-route: other", ANTHROPIC, {}],
  ["A_NAME_OF_A_LATER_OMP", "other.example", OPENAI, { address: OTHER }],
  [
    "ALIBABA_CODING_PLAN_API_KEY",
    '{"enterpriseUrl":"https://\\u006fther.example"}',
    ALIBABA,
    { address: OTHER },
  ],
  ["OLLAMA_HOST", "other.example", OLLAMA, {}],
  ["AWS_REGION", "eu-west-1", BEDROCK, {}],
  ["AWS_CONFIG_FILE", "aws.ini", BEDROCK, {}],
  ["GOOGLE_CLOUD_PROJECT", "other", VERTEX, {}],
  ["UPSTREAM", "other", OPENAI, { headers: { "x-upstream": "other" } }],
  ["PI_REQ_DEBUG", "1", OPENAI, {}],
  ["PI_CODING_AGENT_DIR", "agent", OPENAI, {}],
  ["OMP_AUTH_BROKER_URL", OTHER, OPENAI, {}],
  ["https_proxy", OTHER, CURSOR, {}],
  ["NO_PROXY", "*", OPENAI, { own: { HTTPS_PROXY: "http://proxy.example" } }],
  ["PI_PROXY_OPENAI", OTHER, OPENAI, { own: { HTTPS_PROXY: "http://proxy.example" } }],
  ["NODE_EXTRA_CA_CERTS", "ca.pem", OPENAI, { own: { SSL_CERT_FILE: "/etc/ca.pem" } }],
])("a project's %s stops the request", (name, value, judge, facts) => {
  expect(obstacle(judge, { ...APP, [name]: value }, facts)).toBe(name);
});

test.each([
  ["OpenAI", OPENAI, { AWS_REGION: "eu-west-1", ANTHROPIC_BASE_URL: OTHER, NO_PROXY: "localhost" }, {}],
  [
    "the user's gateway",
    ANTHROPIC,
    { LLM_URL: OTHER },
    { own: { ANTHROPIC_BASE_URL: "https://other.example" }, address: OTHER },
  ],
  ["the user's region", BEDROCK, {}, { address: "https://bedrock-runtime.eu-west-1.amazonaws.com/model" }],
  ["a header with a key", OPENAI, {}, { headers: { "x-api-key": "made-up" } }],
])("an application's own variables leave %s in use", (_name, judge, planted, facts) => {
  expect(obstacle(judge, { ...APP, ...planted }, facts)).toBeUndefined();
});
