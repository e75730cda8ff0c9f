// The judge's deadline is longer than a test may take, so only a quick failure passes.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../../scripts/harness/sandbox.ts";
import { bash, play } from "../../scripts/harness/script.ts";
import { addProvider, endpoint } from "../support/endpoint.ts";
import { JUDGE_ONLY } from "../support/omp.ts";
import { Terminal, terminalTest } from "../support/terminal.ts";

const config = { semanticAdjudication: { ...JUDGE_ONLY.semanticAdjudication, tier2TimeoutMs: 120_000 } };
const refusal = (status, headers) => Response.json({ error: { message: "not now" } }, { status, headers });
const portal = () =>
  new Response("<!doctype html><h1>Sign in</h1>", { headers: { "content-type": "text/html" } });
const steps = (...names) => ({ main: names.map((name) => [bash(`touch ${name}`, name)]) });

async function doctor(sandbox) {
  const command = [process.execPath, join(sandbox.plugin, "src/cli/main.ts"), "doctor"];
  return Bun.spawn(command, { cwd: sandbox.project, env: sandbox.env }).stdout.text();
}

test.each(["openai-completions", "anthropic-messages"])(
  "each refusal over %s is named with its remedy",
  async (api) => {
    // Each row: the call, the provider's answer, the most requests, and the reason.
    const rows = [
      ["overloaded", () => refusal(503), 5, /HTTP 503 \(not now\).*wait for the provider/],
      ["bad-key", () => refusal(401), 1, /HTTP 401.*use \/login/],
      ["limited", () => refusal(429), 5, /HTTP 429.*lower judgeConcurrency/],
      ["no-access", () => refusal(403), 1, /HTTP 403.*use \/login/],
      ["for-an-hour", () => refusal(429, { "retry-after": "3600" }), 1, /HTTP 429.*wait 3600 s/],
      ["captive", portal, 1, /a web page.*sign in to this network/],
    ];
    const rowOf = (body) => rows.findLast(([name]) => body.includes(`touch ${name}`));
    await using sandbox = await Sandbox.create({ config, scripts: steps(...rows.map(([name]) => name)) });
    using provider = endpoint((body) => rowOf(body)[1]());
    addProvider(sandbox, { baseUrl: provider.url, api });
    await sandbox.print("main", "--auto-mode-model", "own/judge");
    for (const [name, , most, reason] of rows) {
      expect(sandbox.model.results.get(name)).toMatch(reason);
      expect(provider.received.filter(({ body }) => rowOf(body)[0] === name).length).toBeLessThanOrEqual(
        most,
      );
    }
  },
);

test("a captive portal opens the breaker, and doctor knows of it until the judge answers", async () => {
  let reply = portal;
  await using sandbox = await Sandbox.create({
    config,
    judge: () => reply(),
    scripts: steps("a", "b", "c", "d"),
  });
  await sandbox.print("main");
  expect(sandbox.model.results.get("d")).toMatch(
    /keeps failing \(a web page, HTTP 200\).*sign in to this network/,
  );
  expect(sandbox.model.judged.filter(({ text }) => text.includes("touch "))).toHaveLength(3);
  expect(await doctor(sandbox)).toMatch(
    /problem +judge +mock\/judge .*a web page.*\n +fix .*sign in to this network/,
  );

  reply = () => ({ text: '{"verdict":"Allow","reason":"fine"}' });
  await sandbox.print("main");
  expect(sandbox.has("a")).toBe(true);
  expect(await doctor(sandbox)).toMatch(/ok +judge/);
});

test("a refused connection is named", async () => {
  await using sandbox = await Sandbox.create({ config, scripts: steps("a") });
  {
    using closed = endpoint(portal);
    addProvider(sandbox, { baseUrl: closed.url });
  }
  await sandbox.print("main", "--auto-mode-model", "own/judge");
  expect(sandbox.model.results.get("a")).toMatch(/failed with no connection.*check the network/);
});

terminalTest(
  "a bad key shows in the dialog, the footer and the status, until the judge answers",
  async () => {
    let reply = { status: 401 };
    await using sandbox = await Sandbox.create({
      config,
      judge: () => reply,
      scripts: { ...steps("a"), later: steps("b").main },
    });
    await using terminal = await Terminal.open(sandbox, { columns: 160 });
    await terminal.submit(play("main"));
    await terminal.sees(/Why: judge unavailable: .*HTTP 401.*use \/login/);
    await terminal.choose("Allow once");
    await terminal.sees("Finished main.");
    await terminal.sees("auto mode on · judge unavailable: HTTP 401; use /login, or check the API key");
    await terminal.submit("/smart-approve status");
    await terminal.sees(/judge +FAILING[\s\S]*mock\/judge is unavailable: HTTP 401; use \/login/);

    reply = "allow";
    await terminal.submit(play("later"));
    await terminal.loses("· judge unavailable");
  },
);
