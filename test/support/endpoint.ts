// A provider, a proxy or a stranger on loopback, which notes what reaches it.
import { join } from "node:path";
import type { Sandbox } from "../../scripts/harness/sandbox.ts";

export function endpoint(respond: (body: string) => Response | Promise<Response>, tls?: Bun.TLSOptions) {
  const received: { path: string; key: string | null; body: string }[] = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    tls,
    async fetch(request) {
      const body = await request.text();
      received.push({ path: new URL(request.url).pathname, key: request.headers.get("authorization"), body });
      return respond(body);
    },
  });
  return { url: server.url.origin, received, [Symbol.dispose]: () => void server.stop(true) };
}

/** Hands a request on to the sandbox's scripted model. */
export function relay(sandbox: Sandbox, body: string) {
  return fetch(`${sandbox.model.url}/chat/completions`, { method: "POST", body });
}

/** Adds the provider `own`, with the model `own/judge`, to the user's `models.yml`. */
export function addProvider(sandbox: Sandbox, provider: object) {
  const file = join(sandbox.agentDir, "models.yml");
  const own = { api: "openai-completions", apiKey: "made-up", models: [{ id: "judge" }], ...provider };
  sandbox.write(file, { providers: { ...JSON.parse(sandbox.read(file)).providers, own } });
}
