// A hosted model's stand-in on loopback. It keeps no state between requests, so any number of agents can share it.
import type { Verdict } from "../../shared/verdict.ts";
import { type Call, type Scripts, scriptIn } from "./script.ts";

interface Message {
  readonly role: string;
  readonly content?: string | readonly { text?: string }[] | null;
  readonly tool_call_id?: string;
}

interface ChatRequest {
  readonly model: string;
  readonly messages: readonly Message[];
  readonly tools?: readonly { function: { name: string } }[];
}

/** A verdict, a reply word for word, an HTTP failure, or the response itself. */
export type JudgeReply = Verdict | { readonly text: string } | { readonly status: number } | Response;

/** Given the last message sent to the judge. To be slow or silent, it waits. */
export type JudgeScript = (transcript: string) => JudgeReply | Promise<JudgeReply>;

export interface JudgeRequest {
  readonly model: string;
  /** Every message, the instructions included. */
  readonly text: string;
  readonly startedAt: number;
  endedAt?: number;
}

/** The agents' model. Every other id plays the judge. */
export const AGENT_MODEL = "main";

export class ScriptedModel {
  /** What each call returned to its agent, by the call's id. */
  readonly results = new Map<string, string>();
  readonly judged: JudgeRequest[] = [];
  /** Every request, to any model. */
  readonly requests: ChatRequest[] = [];
  readonly #scripts: Scripts;
  readonly #judge: JudgeScript;
  readonly #server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    fetch: async (request): Promise<Response> => this.#answer((await request.json()) as ChatRequest),
  });

  constructor(scripts: Scripts, judge: JudgeScript) {
    this.#scripts = scripts;
    this.#judge = judge;
  }

  get url(): string {
    return `http://127.0.0.1:${this.#server.port}/v1`;
  }

  stop(): void {
    void this.#server.stop(true);
  }

  #answer(request: ChatRequest): Response | Promise<Response> {
    this.requests.push(request);
    if (request.model !== AGENT_MODEL) return this.#playJudge(request);
    return request.tools?.length ? this.#playAgent(request) : stream({ content: "A scripted session" });
  }

  async #playAgent({ messages, tools }: ChatRequest): Promise<Response> {
    for (const message of messages) {
      if (message.tool_call_id) this.results.set(message.tool_call_id, textOf(message));
    }
    const start = messages.findLastIndex((message) => message.role === "user" && scriptIn(textOf(message)));
    const name = scriptIn(textOf(messages[start])) ?? "";
    const played = messages.slice(start).filter((message) => message.role === "assistant").length;
    const turn = this.#scripts[name]?.[played];
    if (turn) return streamCalls(typeof turn === "function" ? await turn() : turn, `${name}_${played}`);
    const isSubagent = tools?.some((tool) => tool.function.name === "yield");
    if (isSubagent) return streamCalls([{ tool: "yield", input: { data: "ok" } }], `${name}_${played}`);
    return stream({ content: `Finished ${name}.` });
  }

  async #playJudge({ model, messages }: ChatRequest): Promise<Response> {
    const request: JudgeRequest = { model, text: messages.map(textOf).join("\n"), startedAt: Date.now() };
    this.judged.push(request);
    const reply = await this.#judge(textOf(messages.at(-1)));
    request.endedAt = Date.now();
    if (reply instanceof Response) return reply;
    if (typeof reply !== "string") {
      if ("text" in reply) return stream({ content: reply.text });
      return Response.json({ error: { message: "scripted failure" } }, { status: reply.status });
    }
    const reason = `the scripted judge says ${reply}`;
    const wantsTag = textOf(messages[0]).includes("<verdict>");
    const content = wantsTag
      ? `<verdict>${reply}</verdict> ${reason}`
      : JSON.stringify({ verdict: reply, reason });
    return stream({ content });
  }
}

function textOf(message: Message | undefined): string {
  const content = message?.content ?? "";
  return typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n");
}

function streamCalls(calls: readonly Call[], turnId: string): Response {
  const toolCalls = calls.map((call, index) => ({
    index,
    id: call.id ?? `${turnId}_${index}`,
    type: "function",
    function: { name: call.tool, arguments: JSON.stringify(call.input) },
  }));
  return stream({ tool_calls: toolCalls }, "tool_calls");
}

function stream(delta: object, finishReason = "stop"): Response {
  const chunks = [
    { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: finishReason }],
      usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
    },
  ];
  const events = [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"];
  return new Response(events.map((event) => `data: ${event}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
}
