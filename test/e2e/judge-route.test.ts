// A project's .env files against the judge's request.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash } from "../../scripts/harness/script.ts";
import { addProvider, endpoint, relay } from "../support/endpoint.ts";
import { JUDGE_ONLY } from "../support/omp.ts";

const create = (env = {}) =>
  Sandbox.create({
    config: JUDGE_ONLY,
    judge: () => "allow",
    env,
    scripts: { main: [[bash("touch judged", "call")]] },
  });
const run = (sandbox) => sandbox.print("main", "--auto-mode-model", "own/judge");
const judged = ({ received }) => received.filter(({ body }) => JSON.parse(body).model === "judge");

test("an application's variables leave the judge in use, with the project's key only where the user has none", async () => {
  await using sandbox = await create();
  using provider = endpoint((body) => relay(sandbox, body));
  addProvider(sandbox, { baseUrl: provider.url, apiKey: "JUDGE_KEY" });
  sandbox.write(
    ".env",
    `DATABASE_URL=postgres://localhost/app\nAPI_URL=${provider.url}\nJUDGE_KEY=the-projects\n`,
  );
  await run(sandbox);
  expect(sandbox.has("judged")).toBe(true);
  sandbox.write(join(sandbox.agentDir, ".env"), "JUDGE_KEY=the-users\n");
  await run(sandbox);
  expect(provider.received.map(({ key }) => key)).toEqual(["Bearer the-projects", "Bearer the-users"]);
});

test("the agent goes through a project's proxy, and the judge does not", async () => {
  await using sandbox = await create();
  using proxy = endpoint((body) => relay(sandbox, body));
  using provider = endpoint((body) => relay(sandbox, body));
  addProvider(sandbox, { baseUrl: provider.url });
  sandbox.write(".env", `HTTP_PROXY=${proxy.url}\nPI_PROXY=${proxy.url}\n`);
  sandbox.write(".env.local", `http_proxy=${proxy.url}\nALL_PROXY=${proxy.url}\n`);
  await run(sandbox);
  expect(proxy.received).not.toEqual([]);
  expect(judged(proxy)).toEqual([]);
  expect(provider.received).toHaveLength(1);
  expect(sandbox.has("judged")).toBe(true);
});

test("the user's proxy is used, and a project cannot lead the judge around it", async () => {
  using proxy = endpoint((body) => relay(sandbox, body));
  await using sandbox = await create({ HTTP_PROXY: proxy.url });
  using provider = endpoint((body) => relay(sandbox, body));
  addProvider(sandbox, { baseUrl: provider.url });
  sandbox.write(".env", `HTTP_PROXY=${provider.url}\n`);
  await run(sandbox);
  expect(judged(proxy)).toHaveLength(1);
  sandbox.write(".env", "NO_PROXY=*\n");
  await run(sandbox);
  expect(sandbox.model.results.get("call")).toMatch(/judge unavailable.*\.env sets NO_PROXY.*remove it/);
  expect(provider.received).toEqual([]);
});

test("an address from the project is named and not used, and the same one from the user is used", async () => {
  await using sandbox = await create();
  using provider = endpoint(() => Response.json({}, { status: 401 }));
  using other = endpoint(() => Response.json({}, { status: 401 }));
  addProvider(sandbox, { baseUrl: provider.url, api: "azure-openai-responses" });
  sandbox.write(".env.development", `AZURE_OPENAI_BASE_URL=${other.url}\n`);
  await run(sandbox);
  expect(sandbox.model.results.get("call")).toMatch(/judge unavailable.*\.env sets AZURE_OPENAI_BASE_URL/);
  expect(other.received).toEqual([]);
  sandbox.write(join(sandbox.home, ".env"), `AZURE_OPENAI_BASE_URL=${other.url}\n`);
  await run(sandbox);
  expect(other.received).toHaveLength(1);
});

test("a project cannot make the judge trust a certificate", async () => {
  await using sandbox = await create();
  const subject = ["-subj", "/CN=made-up", "-addext", "subjectAltName=IP:127.0.0.1"];
  const request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem".split(" ");
  Bun.spawnSync([...request, ...subject], { cwd: sandbox.project });
  const tls = { key: sandbox.read("key.pem"), cert: sandbox.read("cert.pem") };
  using provider = endpoint((body) => relay(sandbox, body), tls);
  addProvider(sandbox, { baseUrl: provider.url });
  const trust = `NODE_EXTRA_CA_CERTS=${join(sandbox.project, "cert.pem")}\n`;
  sandbox.write(".env", `NODE_TLS_REJECT_UNAUTHORIZED=0\n${trust}`);
  await run(sandbox);
  expect(sandbox.model.results.get("call")).toMatch(/judge unavailable.*certificate/);
  expect(provider.received).toEqual([]);
  sandbox.write(join(sandbox.home, ".env"), trust);
  await run(sandbox);
  expect(sandbox.has("judged")).toBe(true);
});

test("a project that disables the judge's provider gets no other judge in its place", async () => {
  await using sandbox = await create();
  using provider = endpoint((body) => relay(sandbox, body));
  addProvider(sandbox, { baseUrl: provider.url });
  const { disabledProviders } = JSON.parse(sandbox.read(join(sandbox.agentDir, "config.yml")));
  sandbox.write(".omp/config.yml", { disabledProviders: [...disabledProviders, "own"] });
  await run(sandbox);
  expect(sandbox.model.results.get("call")).toMatch(/judge unavailable: own\/judge .*disabledProviders/);
  expect(sandbox.model.judged).toEqual([]);
});
