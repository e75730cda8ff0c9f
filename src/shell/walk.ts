// Control flow: which commands can run, and in which states.
import type { AndOr, Case, For, If, ParsedScript, Pipeline, Select, Statement, SyntaxNode } from "unbash";
import type { Command, FileEffect } from "../effects/effects.ts";
import { mayBeSeveral, UNKNOWN } from "../effects/markers.ts";
import { markFollowing, markOwnInputs, markPushesFollowing, since } from "../effects/ordering.ts";
import type { GitStep } from "../workspace/git-losses.ts";
import { walkTest } from "./conditions.ts";
import { noteAssignment } from "./environment.ts";
import { Expansion } from "./expand.ts";
import { type Frame, Output, shared, subshell } from "./frame.ts";
import { declareFunction } from "./functions.ts";
import { repeat, turnOnce } from "./loops.ts";
import { withRedirects } from "./redirects.ts";
import {
  assign,
  either,
  type Flow,
  joinFlows,
  merge,
  outcomes,
  type Scope,
  type Scopes,
  STOPS,
  union,
} from "./scope.ts";
import { keepsLines, markAltered } from "./search-output.ts";
import { runSimple } from "./simple-command.ts";

const MAX_STEPS_FOLLOWED = 8;

type Runnable = Statement["command"] | Extract<SyntaxNode, { type: "CompoundList" }>;

export function walkScript(script: ParsedScript | undefined, scope: Scope, frame: Frame): Flow {
  const error = script ? script.errors?.[0]?.message : "a substitution is nested too deeply";
  if (error) frame.recorder.unknown(`the shell text cannot be fully parsed: ${error}`, true);
  // Past a syntax error the parser skips text, and at its nesting limit whole commands.
  if (!script || /nest|depth/.test(error ?? "")) frame.recorder.raise("too-complex");
  return walkList(script?.commands ?? [], [scope], frame);
}

export function walk(node: Runnable, states: Scopes, frame: Frame): Flow {
  if (states.length === 0) return STOPS;
  const scopes = states.length > 1 && frame.recorder.isStrained ? [merge(states)] : states;
  // Scopes are copied and compared, at a cost that grows with their size.
  frame.recorder.spend(scopes.length * (1 + (scopes[0]?.variables.size ?? 0) / 32));
  switch (node.type) {
    case "Command":
      return inEach(scopes, frame, (expansion) => runSimple(node, expansion));
    case "AndOr":
      return walkAndOr(node, scopes, sharing(frame));
    case "Pipeline":
      return walkPipeline(node, scopes, frame);
    case "CompoundList":
      return walkList(node.commands, scopes, frame);
    case "BraceGroup":
      return walk(node.body, scopes, frame);
    case "Subshell":
      walk(node.body, scopes, subshell(frame));
      return either(scopes);
    case "Coproc":
      walk(node.body, scopes, subshell(frame));
      return either(scopes.map((scope) => assign(scope, node.name?.value ?? "COPROC", UNKNOWN)));
    case "If":
      return walkIf(node, scopes, sharing(frame));
    case "Case":
      return inEach(scopes, sharing(frame), (expansion) => walkCase(node, expansion));
    case "For":
    case "Select":
      return inEach(scopes, sharing(frame), (expansion) => walkFor(node, expansion));
    case "While":
      return repeat(scopes, sharing(frame), (before, inner) => {
        const tested = outcomes(walk(node.clause, before, testing(inner)));
        return union(tested, outcomes(walk(node.body, orAny(tested, before, inner), inner)));
      });
    case "ArithmeticFor": {
      const started = calculate([node.initialize], scopes, frame).ok;
      return repeat(started, sharing(frame), (before, inner) =>
        outcomes(walk(node.body, calculate([node.test, node.update], before, inner).ok, inner)),
      );
    }
    case "ArithmeticCommand":
      return calculate([node.expression], scopes, frame);
    case "TestCommand":
      return inEach(scopes, frame, (expansion) => walkTest(node.expression, expansion));
    case "Function":
      return either(scopes.map((scope) => declareFunction(node, scope, frame)));
    case "Redirected":
      return inEach(scopes, frame, (expansion) =>
        withRedirects(node.redirects, expansion, (inner) => walk(node.command, [expansion.scope], inner)),
      );
  }
}

function walkList(statements: readonly Statement[], scopes: Scopes, outer: Frame): Flow {
  let frame = statements.length > 1 ? sharing(outer) : outer;
  let flow: Flow = { ok: scopes, failed: [] };
  let reached = scopes;
  for (const { command, background } of statements) {
    const exits = frame.recorder.exits;
    if (background) walkInBackground(command, reached, frame);
    const next = background ? either(reached) : walk(command, reached, frame);
    if (flow !== STOPS) flow = outcomes(next).length > 0 ? next : STOPS;
    reached = orAny(outcomes(flow), reached, frame);
    if (frame.recorder.exits > exits) frame = maybe(frame);
  }
  return flow;
}

function walkInBackground(command: Runnable, scopes: Scopes, frame: Frame): void {
  const { recorder } = frame;
  const firstDefinition = recorder.definitions.length;
  const firstFile = recorder.effects.files.length;
  walk(command, scopes, { ...subshell(frame), concurrent: true, conditional: true });
  // Its writes would not be pending for later calls, which could then run a file that it is yet to change.
  if (recorder.effects.files.slice(firstFile).some(writesMoreThanLog))
    recorder.reach("a background job may go on writing after the call has ended", frame.role === "direct");
  if (recorder.definitions.length > firstDefinition && !recorder.deferred.has(command))
    recorder.deferred.set(command, () => recorder.recheckDefinitions(firstDefinition));
}

function writesMoreThanLog({ access, path, byShell }: FileEffect): boolean {
  return access === "write" && !(byShell && path.endsWith(".log"));
}

function walkAndOr({ commands, operators }: AndOr, scopes: Scopes, frame: Frame): Flow {
  let flow: Flow = { ok: scopes, failed: [] };
  const { files, pushes, commands: recorded } = frame.recorder.effects;
  let succeeded: GitStep[] = [];
  let gitCommands: Command[] = [];
  commands.forEach((command, index) => {
    const [first, firstPush] = [files.length, pushes.length];
    const onFailure = operators[index - 1] === "||";
    const [taken, skipped] = onFailure ? [flow.failed, flow.ok] : [flow.ok, flow.failed];
    const inner = index < operators.length ? testing(frame) : frame;
    const next = walk(command, orAny(taken, scopes, frame), skipped.length > 0 ? maybe(inner) : inner);
    if (onFailure) [succeeded, gitCommands] = [[], []];
    markFollowing(files, first, succeeded);
    markPushesFollowing(pushes, firstPush, gitCommands);
    // Only then is the command's status that of its step.
    const step =
      !onFailure && isPlainGit(command, scopes) && files.slice(first).findLast(({ git }) => git)?.git;
    if (step) succeeded = [...succeeded.slice(-MAX_STEPS_FOLLOWED), step];
    if (!onFailure && isPlainGit(command, scopes))
      gitCommands = [...gitCommands.slice(-MAX_STEPS_FOLLOWED), ...recorded.slice(-1)];
    if (taken.length === 0) return;
    flow = joinFlows(onFailure ? { ok: skipped, failed: [] } : { ok: [], failed: skipped }, next);
  });
  return flow;
}

function isPlainGit(node: Runnable, scopes: Scopes): boolean {
  return (
    node.type === "Command" &&
    node.name?.text === "git" &&
    !scopes.some(({ functions }) => functions.has("git"))
  );
}

function walkPipeline({ commands, prefixes }: Pipeline, scopes: Scopes, frame: Frame): Flow {
  const [only] = commands;
  if (only && commands.length === 1) {
    const negations = prefixes.filter((prefix) => prefix.type === "Negation").length;
    const flow = walk(only, scopes, negations > 0 ? testing(frame) : frame);
    return negations % 2 === 1 ? { ok: flow.failed, failed: flow.ok } : flow;
  }
  let { stdin } = frame;
  const firstDefinition = frame.recorder.definitions.length;
  const { files, commands: ran } = frame.recorder.effects;
  const [firstFile, start] = [files.length, ran.length];
  let alteredTo = firstFile;
  for (const command of commands) {
    const stdout = new Output();
    const own = files.length;
    const firstCommand = ran.length;
    walk(command, scopes, { ...subshell(frame), stdin, stdout, concurrent: true, conditional: false });
    markOwnInputs(files, since(own, files), () => {
      frame.recorder.spend(own - firstFile);
      return files.slice(firstFile, own);
    });
    stdin = stdout.text;
    const previous = ran.slice(Math.max(start, firstCommand - 2), firstCommand);
    if (!keepsLines(ran.slice(firstCommand), files.slice(own), previous)) alteredTo = own;
  }
  markAltered(files, firstFile, alteredTo);
  frame.recorder.recheckDefinitions(firstDefinition);
  frame.stdout.add(stdin ?? "", frame.conditional);
  return either(scopes);
}

function walkIf(node: If, scopes: Scopes, frame: Frame): Flow {
  let flow = STOPS;
  let remaining = scopes;
  const branch = (body: Runnable, states: Scopes, inner = frame): Flow =>
    walk(body, orAny(states, scopes, frame), maybe(inner));
  for (const { clause, then } of [node, ...node.elif]) {
    const tested = branch(clause, remaining, testing(frame));
    flow = joinFlows(flow, branch(then, tested.ok));
    remaining = tested.failed;
  }
  return joinFlows(flow, node.else ? branch(node.else, remaining) : either(remaining));
}

function walkCase({ word, items }: Case, expansion: Expansion): Flow {
  for (const text of [word, ...items.flatMap((item) => item.pattern)]) expansion.text(text);
  let entries: Scopes = [expansion.scope];
  let flow = either(entries);
  for (const { body, terminator } of items) {
    const next = walk(body, entries, maybe(expansion.frame));
    if (terminator === ";&" || terminator === ";;&") entries = union(entries, outcomes(next));
    flow = joinFlows(flow, next);
  }
  return flow;
}

function walkFor(node: For | Select, expansion: Expansion): Flow {
  const { frame } = expansion;
  const name = node.name.value;
  const items =
    node.wordlist?.flatMap((word) => expansion.fields(word, [])) ??
    expansion.scope.variables.get("@")?.elements;
  let scopes: Scopes = [expansion.scope];
  for (const item of items?.length && node.type === "For" ? items : [UNKNOWN]) {
    noteAssignment(name, item, false, expansion.scope, frame);
    const turn = (before: Scopes, inner: Frame): Scopes =>
      outcomes(
        walk(
          node.body,
          before.map((scope) => assign(scope, name, item)),
          inner,
        ),
      );
    // A glob or an unknown stands for any number of items.
    const after = mayBeSeveral(item) ? repeat(scopes, frame, turn).ok : turnOnce(scopes, frame, turn);
    scopes = orAny(after, scopes, frame);
  }
  return either(scopes);
}

function calculate(expressions: readonly (SyntaxNode | undefined)[], scopes: Scopes, frame: Frame): Flow {
  return inEach(scopes, frame, (expansion) => {
    for (const expression of expressions) expansion.arithmetic(expression);
    return either([expansion.scope]);
  });
}

function inEach(scopes: Scopes, frame: Frame, run: (expansion: Expansion) => Flow): Flow {
  const inner = scopes.length > 1 ? maybe(frame) : frame;
  return scopes.reduce((flow, scope) => joinFlows(flow, run(new Expansion(scope, inner))), STOPS);
}

/** Code that no state reaches, as after an `exit`, is still read once, so that nothing can hide there. */
function orAny(states: Scopes, any: Scopes, frame: Frame): Scopes {
  return states.length > 0 || frame.failing ? states : any;
}

function testing(frame: Frame): Frame {
  return frame.failing ? { ...frame, tested: true } : frame;
}

function maybe(frame: Frame): Frame {
  return frame.conditional ? frame : { ...frame, conditional: true };
}

function sharing(frame: Frame): Frame {
  return frame.stdin === undefined ? frame : { ...frame, stdin: shared(frame.stdin) };
}
