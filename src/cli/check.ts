import { homedir } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../shared/errors.ts";
import type { ToolCall } from "../action/action.ts";
import { TriageClient } from "../bus/triage.ts";
import { Configuration } from "../config/configuration.ts";
import { assess } from "../gate/pipeline.ts";
import type { Assessment, CodeFinder, Grants, LocalParts } from "../gate/ports.ts";
import { readStoredGrants } from "../grants/stored.ts";
import { expandHome } from "../omp/locations.ts";
import { storedReviews } from "../review/stored.ts";
import { escapeForTerminal } from "../ui/escape.ts";
import { type DryRunResult, dryRunResult, explain } from "../ui/explain.ts";
import { Workspace } from "../workspace/workspace.ts";

const OPTIONS = {
  cwd: { type: "string" },
  policy: { type: "string" },
  json: { type: "boolean" },
  jsonl: { type: "boolean" },
} as const;

export async function check(args: string[], agentDir: string): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== (values.jsonl ? 0 : 1)) {
    throw new Error(
      values.jsonl
        ? "check --jsonl reads its calls from standard input"
        : "check takes one command, in quotes",
    );
  }
  const cwd = resolve(values.cwd ?? ".");
  // Each line of --jsonl has a project of its own.
  const project = values.jsonl ? undefined : cwd;
  const runPolicy = values.policy === undefined ? undefined : resolve(expandHome(values.policy, homedir()));
  const configuration = new Configuration({ agentDir, project, runPolicy, warn });
  const broken = configuration.policyFiles.find(({ path }) => path === runPolicy)?.broken;
  if (broken) {
    warn(`The policy cannot be used, so nothing was checked.\n${broken}`);
    return 2;
  }
  const triage = new TriageClient({ warn });
  const workspace = new Workspace({ agentDir });
  const parts: LocalParts = {
    settings: (directory) => configuration.settings(directory),
    workspace,
    reviews: storedReviews(agentDir, workspace),
    grants: storedGrants(agentDir),
    triage,
  };
  try {
    if (values.jsonl || values.json) await triage.warm(configuration.config.semanticAdjudication);
    if (values.jsonl) return await checkLines(cwd, parts);
    const call = { tool: "bash", input: { command: positionals[0] }, cwd };
    console.log(values.json ? JSON.stringify(await timed(call, parts)) : explain(await dryRun(call, parts)));
    return 0;
  } finally {
    triage.stop();
  }
}

async function checkLines(cwd: string, parts: LocalParts): Promise<number> {
  for await (const lines of batchesOfLines()) {
    // These calls have all come by now, so any later look for new code is recent enough for each.
    const since = Date.now();
    const reviews: CodeFinder = {
      find: (action, _since, deadline) => parts.reviews.find(action, since, deadline),
    };
    for (const line of lines.filter((each) => each.trim() !== "")) {
      try {
        console.log(JSON.stringify(await timed(parseCall(line, cwd), { ...parts, reviews })));
      } catch (error) {
        console.log(JSON.stringify({ error: messageOf(error) }));
      }
    }
  }
  return 0;
}

/** The lines of standard input, as they arrive together. */
async function* batchesOfLines(): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of Bun.stdin.stream()) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield lines;
  }
  yield [unfinished + decoder.decode()];
}

function parseCall(line: string, defaultCwd: string): ToolCall {
  const { command, tool, input, cwd } = Object(JSON.parse(line.trim()));
  if (typeof (cwd ?? "") !== "string") throw new Error('"cwd" must be a string');
  const directory = resolve(defaultCwd, cwd ?? ".");
  if (typeof tool === "string" && typeof input === "object" && input !== null)
    return { tool, input, cwd: directory };
  if (typeof command === "string") return { tool: "bash", input: { command }, cwd: directory };
  throw new Error('a line needs a string "command", or a string "tool" and an object "input"');
}

async function timed(call: ToolCall, parts: LocalParts): Promise<DryRunResult & { ms: number }> {
  const started = performance.now();
  const outcome = dryRunResult(await dryRun(call, parts));
  return { ...outcome, ms: Number((performance.now() - started).toFixed(3)) };
}

function dryRun(call: ToolCall, parts: LocalParts): Promise<Assessment> {
  return assess(call, parts, Number.POSITIVE_INFINITY);
}

function storedGrants(agentDir: string): Grants {
  try {
    return readStoredGrants(agentDir);
  } catch (error) {
    warn(`The store cannot be read, so no grant applies: ${messageOf(error)}`);
    return { covering: () => undefined };
  }
}

function warn(message: string): void {
  for (const line of message.split("\n")) console.error(`omp-verdict: ${escapeForTerminal(line)}`);
}
