// An editor's side of the Agent Client Protocol, with real omp on the other.
import type { Sandbox } from "../../scripts/harness/sandbox.ts";

export interface Form {
  readonly sessionId: string;
  readonly message: string;
  readonly requestedSchema: { properties: Record<string, { enum?: string[] }> };
}

/** Gives a form's content, or undefined to dismiss it. */
type Person = (form: Form) => object | undefined | Promise<object | undefined>;

export class Editor {
  readonly forms: Form[] = [];
  readonly #omp;
  readonly #person: Person | undefined;
  readonly #pending = new Map();
  #lastId = 0;

  /** Without a person, the editor has no forms. */
  static async open(sandbox: Sandbox, person?: Person, ...args: string[]) {
    const editor = new Editor(sandbox.start(...args, "--mode", "acp"), person);
    const clientCapabilities = person ? { elicitation: { form: {} } } : {};
    await editor.request("initialize", { protocolVersion: 1, clientCapabilities });
    return editor;
  }

  private constructor(omp, person) {
    this.#omp = omp;
    this.#person = person;
    void this.#listen();
  }

  async newThread(cwd: string) {
    const { sessionId } = await this.request("session/new", { cwd, mcpServers: [] });
    const say = (text: string) =>
      this.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    return { sessionId, say };
  }

  request(method: string, params: object) {
    const reply = Promise.withResolvers();
    this.#pending.set(++this.#lastId, reply);
    this.#send({ id: this.#lastId, method, params });
    return reply.promise;
  }

  async #listen() {
    let unread = "";
    for await (const chunk of this.#omp.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (unread + chunk).split("\n");
      unread = lines.pop();
      for (const line of lines) void this.#receive(JSON.parse(line));
    }
  }

  async #receive({ id, method, params, result, error }) {
    if (error) this.#pending.get(id).reject(new Error(JSON.stringify(error)));
    else if (!method) this.#pending.get(id).resolve(result);
    else if (id !== undefined) this.#send({ id, result: await this.#answer(method, params) });
  }

  /** omp's own question before a command is always answered with yes. */
  async #answer(method, params) {
    if (method === "session/request_permission") {
      const { optionId } = params.options.find(({ kind }) => kind === "allow_once");
      return { outcome: { outcome: "selected", optionId } };
    }
    this.forms.push(params);
    const content = await this.#person(params);
    return content ? { action: "accept", content } : { action: "cancel" };
  }

  #send(message) {
    this.#omp.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    this.#omp.stdin.flush();
  }
}
