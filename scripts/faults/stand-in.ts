// Stands in for omp around the plugin's own `register`: it sends the events, and lends omp's real model client.
import * as ai from "@oh-my-pi/pi-ai";
import { buildModel } from "@oh-my-pi/pi-catalog/build";
import type { ExtensionAPI, ExtensionUIContext } from "@oh-my-pi/pi-coding-agent";
import { extractRetryHint } from "@oh-my-pi/pi-utils";
import type { Omp } from "../../src/host/omp.ts";
import { register } from "../../src/host/plugin.ts";
import { Keyboard } from "../../src/host/terminal/keyboard.ts";

export const SESSION_ID = "faults";

type Handler = (event: unknown, context: object) => unknown;

export interface StandInOptions {
  readonly agentDir: string;
  readonly judgeUrl: string;
  readonly dialogs: Pick<ExtensionUIContext, "select" | "input">;
}

export interface StandInAgent {
  emit(event: string, payload?: object): Promise<unknown>;
  /** Runs `/smart-approve`, and gives its reply. */
  smartApprove(argument: string): Promise<string>;
}

/** Gives the function that starts an agent. The one named Main is the main agent. */
export function standIn(options: StandInOptions): (name: string) => StandInAgent {
  const omp = modulesOf(options);
  const shared = contextOf(options);
  Object.assign(process.stdout, { columns: 100, rows: 40 });
  // The scripted person presses no keys, and answers faster than the shield against stray ones allows.
  Keyboard.prototype.shield = function (this: Keyboard): void {
    this.isDeliberate = true;
  };

  return (name) => {
    const handlers = new Map<string, Handler>();
    const pi = {
      on: (event: string, handler: Handler) => handlers.set(event, handler),
      registerCommand: (command: string, { handler }: { handler: Handler }) => handlers.set(command, handler),
      registerFlag() {},
      getFlag() {},
    };
    register(pi as unknown as ExtensionAPI, omp);
    const context = {
      ...shared,
      agent: { kind: name === "Main" ? "main" : "sub", id: name },
      sessionManager: { getSessionId: () => SESSION_ID, getCwd: () => process.cwd(), getLeafEntry() {} },
    };
    return {
      emit: async (event, payload) => handlers.get(event)?.(payload, context),
      smartApprove: (argument) =>
        new Promise((notify) => handlers.get("smart-approve")?.(argument, { ...context, ui: { notify } })),
    };
  };
}

function modulesOf({ agentDir }: StandInOptions): Omp {
  const values = new Map<string, unknown>([["ask.notify", "off"]]);
  const settings = {
    get: (id: string) => values.get(id),
    override: (id: string, value: unknown) => values.set(id, value),
    getShellConfig: () => ({ shell: "/bin/sh" }),
    getModelRole: () => "mock/judge",
    getModelRoleProvenance: () => "global",
    isProjectModelRoleRuntimeOverrideActive: () => false,
  };
  const utils = {
    extractRetryHint,
    parseEnvFile: () => ({}),
    getConfigRootDir: () => `${agentDir}/..`,
    getAgentDir: () => agentDir,
    getPluginsDir: () => `${agentDir}/../plugins`,
    getWorktreesDir: () => `${agentDir}/../wt`,
  };
  const AgentRegistry = { global: () => ({ list: () => [] }) };
  return {
    ai,
    utils,
    tui: {},
    secrets: async () => ({
      getSecretPlaceholderKeySync: () => "stand-in",
      SecretObfuscator: class {
        obfuscate = (digest: string): string => `$$HIDDEN_${digest.slice(0, 12).toUpperCase()}$$`;
      },
    }),
    agent: { settings, AgentRegistry, discoverContextFiles: async () => [] },
  } as unknown as Omp;
}

function contextOf({ judgeUrl, dialogs }: StandInOptions): object {
  const judge = buildModel({
    id: "judge",
    name: "judge",
    provider: "mock",
    api: "openai-completions",
    baseUrl: judgeUrl,
    reasoning: false,
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 100_000,
    maxTokens: 8192,
  });
  return {
    mode: "tui",
    cwd: process.cwd(),
    ui: {
      ...dialogs,
      notify() {},
      setWidget() {},
      onTerminalInput: () => () => {},
      theme: { fg: (_colour: string, text: string) => text },
    },
    // omp clears these itself.
    setInterval: (tick: () => void, everyMs: number) => setInterval(tick, everyMs).unref(),
    getAsyncJobSnapshot: () => null,
    models: { current: () => judge, resolve: () => judge },
    modelRegistry: { resolver: () => () => "unused", resolveModelHeaders: async () => undefined },
  };
}
