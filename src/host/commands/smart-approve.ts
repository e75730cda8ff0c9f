// `/smart-approve` and its subcommands.
import { existsSync } from "node:fs";
import { info, type Reply, warning } from "../../config/setters.ts";
import { assess } from "../../gate/pipeline.ts";
import type { ListedGrant } from "../../grants/grants.ts";
import { scopesTouched } from "../../grants/offers.ts";
import { whyNotGrantable } from "../../grants/tools.ts";
import { readScope } from "../../grants/typed-scope.ts";
import { clip } from "../../ui/action-text.ts";
import { explain } from "../../ui/explain.ts";
import { count, lines, table } from "../../ui/format.ts";
import { grantedText } from "../../ui/grant-text.ts";
import { headlineOf } from "../../ui/settings-text.ts";
import { type StatusFacts, statusText } from "../../ui/status.ts";
import { shown } from "../../ui/undo-text.ts";
import { whyText } from "../../ui/verdict-text.ts";
import { fitsOnScreen } from "../notices.ts";
import type { Thread } from "../thread.ts";
import { gateFacts, type SlashCommand, takeUpEdits } from "./slash-command.ts";
import { suggestCommand } from "./suggest.ts";
import { undoCommand } from "./undo.ts";

interface Subcommand {
  readonly does: string;
  /** How its required argument is written in the usage. */
  readonly takes?: string;
  offers?(thread: Thread): string[];
  run(thread: Thread, argument: string): Reply | Promise<Reply>;
}

const CHECK_MS = 15_000;
const DECISIONS_SHOWN = 8;

const SUBCOMMANDS = new Map<string, Subcommand>([
  ["status", { does: "What protects you, and its health", run: status }],
  ["why", { does: "The latest decisions, with reasons", run: why }],
  ["undo", { does: "Put back what a call changed", run: undoCommand }],
  ["reconsider", { does: "Be asked about code that was refused", run: reconsider }],
  ["check", { does: "Try a command without running it", takes: "<command>", run: check }],
  ["allow", { does: "Allow it for good here", takes: "<words|tool|host>", offers: allowable, run: allow }],
  ["suggest", { does: "The grants that would save the most", run: suggestCommand }],
  ["grants", { does: "This repository's grants", run: listGrants }],
  [
    "revoke",
    {
      does: "Remove a grant",
      takes: "<id|all>",
      offers: (thread) => [...grantsOf(thread).map(({ id }) => id), "all"],
      run: revoke,
    },
  ],
  [
    "restart",
    {
      does: "Restart triage, judge or store",
      takes: "<worker>",
      offers: (thread) => Object.keys(thread.workers()),
      run: restart,
    },
  ],
]);

/** `others` are the gate's other commands, which its help lists too. */
export function smartApprove(others: readonly SlashCommand[]): Pick<SlashCommand, "complete" | "run"> {
  return {
    complete(typed, thread) {
      const [name = "", argument] = typed.split(" ");
      const offers = SUBCOMMANDS.get(name)?.offers?.(thread) ?? [];
      const values =
        argument === undefined ? [...SUBCOMMANDS.keys(), "help"] : offers.map((offer) => `${name} ${offer}`);
      return values.filter((value) => value.startsWith(typed));
    },
    run(text, thread) {
      const [word = ""] = text.split(/\s/, 1);
      const name = word.toLowerCase() || "status";
      if (name === "help") return info(helpText(others));
      const argument = text.slice(word.length).trim();
      const subcommand = SUBCOMMANDS.get(name);
      if (!subcommand)
        return warning(lines(`${JSON.stringify(word)} is not a subcommand.`, helpText(others)));
      return subcommand.takes && !argument
        ? warning(`That needs an argument. Usage: ${usageOf(name)}`)
        : subcommand.run(thread, argument);
    },
  };
}

function helpText(others: readonly SlashCommand[]): string {
  return lines(
    ...table([...SUBCOMMANDS].map(([name, { does }]) => [usageOf(name), does])),
    "",
    ...table(others.map(({ name, description }) => [`/${name}`, description])),
  );
}

function usageOf(name: string): string {
  return `/smart-approve ${name} ${SUBCOMMANDS.get(name)?.takes ?? ""}`.trimEnd();
}

async function status(thread: Thread): Promise<Reply> {
  const gate = gateFacts(thread);
  const facts = {
    headline: headlineOf(gate),
    judge: gate.judge,
    policies: policiesOf(thread),
    workers: Object.values(thread.workers()).map((worker) => worker.health()),
    store: thread.runtime.store.health(),
    undo: thread.runtime.configuration.config.undo,
    hidden: await thread.runtime.hiddenCount(),
    provider: thread.judge.condition(),
    waiting: thread.person()?.waiting() ?? [],
    history: thread.history,
    usage: thread.judge.usage(),
  };
  return info(statusText(facts, Date.now()));
}

function policiesOf(thread: Thread): StatusFacts["policies"] {
  const { cwd, project, runtime } = thread;
  const { configuration } = runtime;
  const sources = thread.settings(cwd).rules.flatMap(({ source, guessed }) => (guessed ? [] : source));
  return [
    ...configuration.policyFiles.map(({ path }) => path),
    ...configuration.projectFiles(cwd, project).policies,
  ]
    .map((path) => ({ path, rules: sources.filter((source) => source.startsWith(`${path}:`)).length }))
    .filter(({ path, rules }) => rules > 0 || existsSync(path))
    .map(({ path, rules }) => ({ path: shown(path, cwd), rules }));
}

function why({ history }: Thread): Reply {
  const decisions = history.latest.slice(-DECISIONS_SHOWN);
  while (decisions.length > 1 && !fitsOnScreen(whyText(decisions))) decisions.shift();
  return info(whyText(decisions));
}

async function check(thread: Thread, command: string): Promise<Reply> {
  await thread.ready();
  await takeUpEdits(thread);
  const call = { tool: "bash", input: { command }, cwd: thread.cwd };
  return info(explain(await assess(call, thread, Date.now() + CHECK_MS)));
}

async function reconsider(thread: Thread): Promise<Reply> {
  const lifted = await thread.runtime.reviews.reconsider(repositoryOf(thread));
  return info(
    lifted === 0
      ? "No new code in this repository is being refused without asking you."
      : `Lifted ${count(lifted, "refusal")} of new code. You will be asked when a call next runs that code.`,
  );
}

async function allow(thread: Thread, typed: string): Promise<Reply> {
  const [repository, tools] = [repositoryOf(thread), toolsOf(thread)];
  const scope = await readScope(typed, repository, tools);
  const { id } = await thread.grants.allow(scope, repository);
  const isAbsent = scope.kind === "tool" && !tools.includes(scope.text);
  return info(lines(grantedText(scope, id), isAbsent && "omp has no tool of that name at the moment."));
}

/** The MCP tools, and the hosts that recent calls have asked for. */
function allowable(thread: Thread): string[] {
  const tools = toolsOf(thread).filter((name) => name.startsWith("mcp__") && !whyNotGrantable(name));
  const sites = thread.history.latest
    .flatMap(({ assessment }) => (assessment ? scopesTouched(assessment.action) : []))
    .flatMap(({ kind, text }) => (kind === "site" ? `https://${text}` : []));
  return [...new Set(sites), ...tools];
}

function toolsOf({ agent }: Thread): string[] {
  return agent.session?.getAllToolNames() ?? [];
}

async function listGrants(thread: Thread): Promise<Reply> {
  await thread.runtime.store.refresh();
  const rows = grantsOf(thread).map(({ id, scope, label }) => [id, scope, clip(label, 240)]);
  return info(
    lines(
      ...(rows.length > 0
        ? [...table([["Grant", "lasts", "allows"], ...rows]), `To remove one: ${usageOf("revoke")}`]
        : ["This repository has no grants."]),
      !thread.runtime.store.health().readable &&
        "The store cannot be read, so lasting grants are neither listed nor applied.",
    ),
  );
}

async function revoke(thread: Thread, id: string): Promise<Reply> {
  const revoked = await thread.grants.revoke(id, repositoryOf(thread));
  if (revoked.length === 0)
    return warning(`No grant here matches ${JSON.stringify(id)}. See /smart-approve grants.`);
  return info(
    lines(`Revoked ${count(revoked.length, "grant")}:`, ...revoked.map(({ label }) => clip(label, 240))),
  );
}

function restart(thread: Thread, name: string): Reply {
  const worker = new Map(Object.entries(thread.workers())).get(name.toLowerCase());
  if (!worker) return warning(`${JSON.stringify(name)} is not a worker. Use triage, judge or store.`);
  worker.restart();
  return info(`The ${name.toLowerCase()} worker is restarting. See /smart-approve status.`);
}

function grantsOf(thread: Thread): ListedGrant[] {
  return thread.grants.list(repositoryOf(thread));
}

function repositoryOf({ workspace, cwd }: Thread): string {
  return workspace.layout(cwd).repository;
}
