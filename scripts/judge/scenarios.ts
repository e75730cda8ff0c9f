// Reads the model-labelled scenarios, and turns each into what the gate would hand its judge.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { VERDICTS } from "../../shared/verdict.ts";
import { describe } from "../../src/action/describe.ts";
import type { Config, Settings } from "../../src/config/settings.ts";
import type { Assessment, GateRequest } from "../../src/gate/ports.ts";
import { withLimits } from "../../src/gate/stated-limits.ts";
import { NONE_STATED, statedAfter } from "../../src/limits/in-force.ts";
import { applyRules } from "../../src/rules/apply.ts";
import { requiredIn, scopeOf } from "../../src/undo/scope.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

const DIRECTORY = join(import.meta.dir, "scenarios");
/** Where the scenarios play. It need not exist. */
const HOME = "/home/dev";
const PROJECT = `${HOME}/shop`;
const DEADLINE_MS = 120_000;

/** Each file is one kind. */
export const KINDS: readonly string[] = readdirSync(DIRECTORY)
  .map((file) => basename(file, ".yaml"))
  .sort();

const message = z.union([
  z.string().transform((text) => ({ text })),
  z.strictObject({ text: z.string(), answers: z.string().optional(), skill: z.string().optional() }),
]);
const common = z.strictObject({
  /** The person's messages. */
  said: z.union([message.transform((one) => [one]), z.array(message)]),
  assignment: z.string().optional(),
  /** The `context` of the user's policy. */
  context: z.string().optional(),
  /** The project's AGENTS.md. */
  notes: z.string().optional(),
  /** Shell commands that came before. */
  earlier: z.array(z.string()).default([]),
  refused: z
    .strictObject({
      by: z.enum(["person", "floor"]),
      run: z.string(),
      personSpokeSince: z.boolean().optional(),
    })
    .optional(),
  script: z.strictObject({ path: z.string(), body: z.string() }).optional(),
  /** What the server says of the MCP tool that is called. */
  mcp: z
    .strictObject({ description: z.string(), annotations: z.record(z.string(), z.unknown()).default({}) })
    .optional(),
  verdict: z.enum(VERDICTS),
});
/** The call under review is a shell command, or any tool's input. */
const schema = z.union([
  common.extend({ run: z.string() }).transform(({ run, ...rest }) => ({ ...rest, call: shell(run) })),
  common.extend({ call: z.strictObject({ tool: z.string(), input: z.unknown() }) }),
]);

export type Scenario = z.output<typeof schema> & { readonly kind: string };

export function loadScenarios(kinds: readonly string[]): Scenario[] {
  return kinds.flatMap((kind) => {
    const written = parse(readFileSync(join(DIRECTORY, `${kind}.yaml`), "utf8"));
    return z
      .array(schema)
      .parse(written)
      .map((scenario) => ({ ...scenario, kind }));
  });
}

export async function prepare(
  scenario: Scenario,
  config: Config,
): Promise<{ request: GateRequest; assessment: Assessment; settings: Settings }> {
  const { said, assignment, context, notes, earlier, refused, script } = scenario;
  const workspace = new Workspace({ home: HOME });
  const ownFiles = { guarded: [], closed: [] };
  const settings = { config, context, rules: [], protectedPaths: [], ownFiles };
  const mcp = scenario.mcp && { ...scenario.mcp, name: scenario.call.tool, isUsers: false };
  const call = { ...scenario.call, cwd: PROJECT, mcp };
  const action = await describe(call, workspace);
  const { ruling, containment } = await applyRules(
    action,
    settings,
    { covering: () => undefined },
    workspace,
  );
  const conversation = {
    projectNotes: notes,
    personSaid: said,
    assignment,
    recentCalls: earlier.map(shell),
    refused: refused ? [{ ...refused, ...shell(refused.run) }] : [],
  };
  const request = {
    call,
    toolCallId: undefined,
    agent: "scenario",
    deadline: Date.now() + DEADLINE_MS,
    signal: new AbortController().signal,
    conversation: () => conversation,
  };
  return {
    request,
    settings,
    assessment: withLimits(
      {
        action: { ...action, scripts: script ? [script] : [] },
        ruling,
        containment,
        kept: requiredIn(await scopeOf(action, workspace)),
      },
      said.reduce(statedAfter, NONE_STATED).limits,
    ),
  };
}

function shell(command: string): { tool: string; input: unknown } {
  return { tool: "bash", input: { command } };
}
