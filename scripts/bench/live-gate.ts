// The gate inside a real omp, with its handlers held back from omp. They are fed events directly, so nothing runs.
import type { ExtensionAPI, ExtensionCommandContext } from "@oh-my-pi/pi-coding-agent";
import { range } from "./measure.ts";

type Handler = (event: unknown, context: ExtensionCommandContext) => unknown;

/** A shell command, or a call of any tool, perhaps in another project. */
export type Call = string | { readonly toolName: string; readonly input: object; readonly cwd?: string };

export class LiveGate {
  readonly omp: ExtensionAPI["pi"];
  /** What omp would do on each event and slash command. */
  readonly #handlers = new Map<string, Handler>();
  readonly #context: ExtensionCommandContext;
  #calls = 0;

  /** Without an entry, it stands for an omp that has no gate. */
  static async start(
    pi: ExtensionAPI,
    context: ExtensionCommandContext,
    entry?: (pi: ExtensionAPI) => Promise<void>,
  ): Promise<LiveGate> {
    const gate = new LiveGate(pi, context);
    const handlers = gate.#handlers;
    await entry?.(
      Object.assign(Object.create(pi), {
        on: (event: string, handler: Handler) => handlers.set(event, handler),
        registerCommand: (name: string, { handler }: { handler: Handler }) =>
          handlers.set(`/${name}`, handler),
      }),
    );
    await gate.#emit("session_start", {});
    if (entry && !handlers.has("tool_result")) throw new Error("the gate did not load");
    return gate;
  }

  private constructor(pi: ExtensionAPI, context: ExtensionCommandContext) {
    this.omp = pi.pi;
    this.#context = context;
  }

  get cwd(): string {
    return this.#context.cwd;
  }

  /** A call from its verdict to its end, and the work that the gate puts off until then. True if allowed. */
  async call(call: Call, agents = this.#context): Promise<boolean> {
    const { cwd, ...tool } = typeof call === "string" ? { toolName: "bash", input: { command: call } } : call;
    const context = cwd ? Object.create(agents, { cwd: { value: cwd } }) : agents;
    const event = { ...tool, toolCallId: `call_${this.#calls++}` };
    const isAllowed = (await this.#emit("tool_call", event, context)) === undefined;
    if (isAllowed) await this.#emit("tool_result", { ...event, content: [] }, context);
    await this.#emit("tool_execution_end", event);
    await new Promise(setImmediate);
    return isAllowed;
  }

  /** A result, on its way to the model. */
  async result(text: string): Promise<void> {
    const content = [{ type: "text", text }];
    await this.#emit("tool_result", { toolName: "bash", toolCallId: "result", input: {}, content });
  }

  /** Each caller takes the next command as soon as its last has ended. */
  async callAll(commands: readonly Call[], callers: number): Promise<void> {
    const waiting = commands.values();
    await Promise.all(
      range(callers).map(async () => {
        for (const command of waiting) await this.call(command);
      }),
    );
  }

  /** The agent's context, with another transcript. */
  contextWith(sessionManager: ExtensionCommandContext["sessionManager"]): ExtensionCommandContext {
    return Object.create(this.#context, { sessionManager: { value: sessionManager } });
  }

  async slash(line: string): Promise<void> {
    const [name = "", ...words] = line.split(" ");
    if (!this.#handlers.has(name)) throw new Error(`the gate has no command ${name}`);
    await this.#emit(name, words.join(" "));
  }

  async stop(): Promise<void> {
    await this.#emit("session_shutdown", {});
  }

  #emit(name: string, event: unknown, context = this.#context): unknown {
    return this.#handlers.get(name)?.(event, context);
  }
}
