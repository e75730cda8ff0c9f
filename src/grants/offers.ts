// The scopes that the gate proposes by itself, in a dialog or as suggestions.
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Action } from "../action/action.ts";
import type { Command } from "../effects/effects.ts";
import type { ObjectionId } from "../effects/objections.ts";
import { containmentOf, objectionsTo } from "../rules/containment.ts";
import { isWritten, type Part, partsOf, split } from "../rules/parts.ts";
import { plainSiteOf, siteText } from "../rules/sites.ts";
import { analyseShell } from "../shell/analyse.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { GrantSet } from "./grant-set.ts";
import { isPlainWord, startsAnything } from "./leading-words.ts";
import { leadingWordsOf, mayBeSubcommand, soundsFinal } from "./offered-words.ts";
import { commentsThroughApi, plainlySpelt } from "./plain-spelling.ts";
import { grantFor, type Scope, storedForm } from "./scope.ts";
import { whyNotGrantable } from "./tools.ts";

const MAX_PARTS = 16;
const MAX_LENGTH = 100;
const PUBLIC_HOST = /^[a-z\d.-]+\.(?!(internal|local|localhost)$)[a-z]{2,}$/;
const ABOUT_THE_COMMAND: ReadonlySet<ObjectionId> = new Set(["leaves-project", "pushes", "alarming-word"]);

/** The scopes that together would have let the call go without the judge. None when no such set is fit to propose. */
export function savingScopes(action: Action, workspace: Workspace): Scope[] {
  const parts = partsInDoubt(action);
  if (parts.length > MAX_PARTS || !parts.every((part) => isFit(part, action, workspace))) return [];
  const found = distinct(parts.flatMap((part) => scopesOfPart(part, action)));
  const grants = new GrantSet(
    "always",
    found.map((scope) => grantFor(scope, action.layout.repository)),
  );
  if (grants.covering(action)) return found;
  const rest = split(action, grants.permits(action.layout))?.rest;
  return rest && containmentOf(rest).contained ? found : [];
}

/** Every scope that might be proposed for a call like this one. */
export function scopesTouched(action: Action): Scope[] {
  const parts = partsOf(action).filter((part) => objects(part, action) || isUnfamiliar(part));
  const spellings = parts.flatMap((part) => [part, { ...part, commands: part.commands.map(withoutOptions) }]);
  return distinct(spellings.flatMap((part) => scopesOfPart(part, action)));
}

/** So that refusing `git -C . push` counts against `git push`. */
function withoutOptions(command: Command): Command {
  return { ...command, argv: command.argv.filter((word, index) => index === 0 || mayBeSubcommand(word)) };
}

/** Those that object or, when none does, those that the local model may have found strange. */
function partsInDoubt(action: Action): Part[] {
  const parts = partsOf(action);
  const objecting = parts.filter((part) => objects(part, action));
  return objecting.length > 0 ? objecting : parts.filter(isUnfamiliar);
}

function objects(part: Part, action: Action): boolean {
  return action.kind === "uncovered" || part.objections.length > 0 || touchesTooMuch(part, action);
}

function touchesTooMuch({ targets }: Part, action: Action): boolean {
  return targets.some((target) => objectionsTo(target, action).length > 0);
}

function isUnfamiliar({ commands }: Part): boolean {
  return commands.some(({ unfamiliar }) => unfamiliar);
}

function scopesOfPart(part: Part, { kind, call, layout }: Action): Scope[] {
  if (kind === "uncovered") {
    const isProposed = !whyNotGrantable(call.tool) && !soundsFinal(call.tool);
    return isProposed && isPlainWord(call.tool) ? [{ kind: "tool", text: call.tool }] : [];
  }
  const [command] = part.commands.filter(isWritten);
  const plain = command && plainlySpelt(command, part.pushes, layout.repository);
  const text = plain && leadingWordsOf(plain, part)?.join(" ");
  if (text) return [{ kind: "command", text }];
  return part.requests.flatMap(({ address }) => {
    const site = plainSiteOf(address.replace(/(?<=[^/:])[/?#].*/s, ""));
    return site && PUBLIC_HOST.test(site.host) ? { kind: "site", text: siteText({ ...site, path: "" }) } : [];
  });
}

/** Whether the words alone raise all that the part does, and start no command that is put after them. */
function isFit(part: Part, action: Action, workspace: Workspace): boolean {
  const [scope] = scopesOfPart(part, action);
  const [command] = part.commands.filter(isWritten);
  if (scope?.kind !== "command" || !command) return scope !== undefined;
  if (touchesTooMuch(part, action) || part.objections.some(({ id }) => !ABOUT_THE_COMMAND.has(id)))
    return false;
  if (commentsThroughApi(command)) return true;
  const context = { cwd: action.layout.cwd, startIn: command.cwd, workspace };
  const alone = new Set(analyseShell(scope.text, context).objections.map(({ reason }) => reason));
  return part.objections.every(({ reason }) => alone.has(reason)) && !startsAnything(scope.text, context);
}

function distinct(scopes: readonly Scope[]): Scope[] {
  const isKeepable = ({ text }: Scope): boolean => text.length <= MAX_LENGTH && redactForLog(text) === text;
  return [...new Map(scopes.filter(isKeepable).map((scope) => [storedForm(scope), scope])).values()];
}
