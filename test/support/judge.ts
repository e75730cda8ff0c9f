// The real judge worker, with a scripted model behind it.
import { JudgeClient } from "../../src/bus/judge.ts";

export const chat = (name) => ({ name: `mock/${name}`, kind: "chat", thinking: "off" });
export const judgment = (name) => ({ name: `mock/${name}`, kind: "judgment", thinking: "off" });
export const tiered = (timeoutMs = 20_000, name = "judge") => ({
  mode: "tiered",
  model: chat(name),
  role: "adjudicator",
  timeoutMs,
});

export const json = (verdict, reason = "because") => ({ text: JSON.stringify({ verdict, reason }) });
export const tag = (verdict) => ({ text: `<verdict>${verdict}</verdict> because` });
export const choice = (verdict, confidence) => ({
  text: JSON.stringify({
    choice: verdict,
    confidence,
    probabilities: { allow: 0.81, ask: 0.17, deny: 0.02 },
  }),
});
/** A provider that never answers and ignores cancellation. */
export const silence = () => new Promise(() => {});

export class ScriptedJudge {
  requests = [];
  panel = tiered();
  reply = () => json("allow");
  client = new JudgeClient({
    panel: () => this.panel,
    send: async (request, signal) => {
      this.requests.push({ ...request, signal });
      return this.reply(request, signal);
    },
    reset: () => {},
  });

  /** Plays the replies in order, and then repeats the last. */
  script(...replies) {
    this.reply = () => (replies.length > 1 ? replies.shift() : replies[0]);
  }

  /** Waits until the worker is up, so that a short deadline is not spent on starting it. */
  async started() {
    this.client.actor.warm();
    await until(() => this.client.actor.health().state === "up");
    return this;
  }

  judge({
    command = "make deploy",
    conversation,
    action,
    settings,
    triage,
    limits,
    containment = { contained: true },
    concurrency = 32,
    ...rest
  } = {}) {
    const call = { tool: "bash", input: { command }, cwd: "/home/me/shop" };
    const request = {
      call,
      deadline: Date.now() + 60_000,
      signal: new AbortController().signal,
      conversation: () => ({
        personSaid: [{ text: "Deploy it." }],
        recentCalls: [],
        refused: [],
        ...conversation,
      }),
      ...rest,
    };
    const layout = { project: [call.cwd], home: ["/home/me"], temp: [] };
    const config = { judgeConcurrency: concurrency, semanticAdjudication: null };
    return this.client.judge(
      request,
      {
        action: { call, layout, commands: [], targets: [], scripts: [], pushes: [], ...action },
        containment,
        triage,
        limits,
      },
      { config, protectedPaths: [], ...settings },
    );
  }
}

export async function until(condition) {
  while (!condition()) await Bun.sleep(5);
}
