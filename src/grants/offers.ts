// The scopes that the gate proposes by itself, in a dialog or as suggestions. It is stricter here than with what
// the user types: a command's words are proposed only where they, and not what follows them, say what happens.
import { redactForLog } from "../../shared/secrets/redact.ts";
import type { Action } from "../action/action.ts";
import type { Command } from "../effects/effects.ts";
import type { ObjectionId } from "../effects/objections.ts";
import { findProgram } from "../programs/index.ts";
import { wordSet, wordsOf } from "../programs/language/alarming-words.ts";
import { readArguments } from "../programs/language/arguments.ts";
import { isLauncher } from "../programs/launchers.ts";
import { containmentOf, objectionsTo } from "../rules/containment.ts";
import { isWritten, type Part, partsOf, split } from "../rules/parts.ts";
import { plainSiteOf, siteText } from "../rules/sites.ts";
import { analyseShell } from "../shell/analyse.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { GrantSet } from "./grant-set.ts";
import { isPlainWord, startsAnything } from "./leading-words.ts";
import { grantFor, type Scope, storedForm } from "./scope.ts";
import { whyNotGrantable } from "./tools.ts";

const MAX_PARTS = 16;
const MAX_WORDS = 4;
const MAX_LENGTH = 100;
const SUBCOMMAND = /^[a-z][a-z\d]{0,15}([-_:][a-z\d]{1,16}){0,3}$/;
const PUBLIC_HOST = /^[a-z\d.-]+\.(?!(internal|local|localhost)$)[a-z]{2,}$/;
/** These take code, a package, a request or a setting of the caller's choice. */
const OPEN_ENDED = wordSet(`
  exec eval x dlx shell ssh console repl call invoke api sql query install i add get download clone checkout co pull
  init create new generate tool script config set alias extension plugin auth login debug attach`);
/** What these destroy or release cannot be had back, so each call is worth a look. */
const FINAL = wordSet(`
  delete destroy drop rm remove prune purge wipe reset clean clear kill terminate uninstall merge publish revoke`);
const ABOUT_THE_COMMAND: ReadonlySet<ObjectionId> = new Set(["leaves-project", "pushes", "alarming-word"]);

/** The scopes that together would have let the call go without the judge. None when no such set is fit to propose. */
export function savingScopes(action: Action, workspace: Workspace): Scope[] {
  const parts = partsInDoubt(action);
  const scopes = parts.length > MAX_PARTS ? [] : parts.filter((part) => isFit(part, action, workspace));
  const found = distinct(scopes.flatMap((part) => scopesOfPart(part, action)));
  const grants = new GrantSet(
    "always",
    found.map((scope) => grantFor(scope, action.layout.repository)),
  );
  if (grants.covering(action)) return found;
  const rest = scopes.length === parts.length && split(action, grants.permits(action.layout))?.rest;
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
  return { ...command, argv: command.argv.filter((word, index) => index === 0 || SUBCOMMAND.test(word)) };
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

function scopesOfPart(part: Part, { kind, call }: Action): Scope[] {
  if (kind === "uncovered") {
    const isProposed = !whyNotGrantable(call.tool) && !wordsOf(call.tool).some((word) => FINAL.has(word));
    return isProposed && isPlainWord(call.tool) ? [{ kind: "tool", text: call.tool }] : [];
  }
  const [command] = part.commands.filter(isWritten);
  const text = command && leadingWordsOf(command, part)?.join(" ");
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
  const context = { cwd: action.layout.cwd, startIn: command.cwd, workspace };
  const alone = new Set(analyseShell(scope.text, context).objections.map(({ reason }) => reason));
  return part.objections.every(({ reason }) => alone.has(reason)) && !startsAnything(scope.text, context);
}

/** The program with its subcommands, or with the name of its task. */
function leadingWordsOf({ argv: [program = "", ...args] }: Command, part: Part): string[] | undefined {
  const isFollowed = part.commands.some(({ role }) => role === "indirect");
  const end = args.findIndex((word) => !SUBCOMMAND.test(word));
  const plain = args.slice(0, Math.min(MAX_WORDS - 1, end === -1 ? args.length : end));
  const entry = findProgram(program);
  const isComplete = (words: readonly string[]): boolean =>
    !(entry && readArguments(program, words, entry).program?.subcommands) && words.at(-1) !== "run";
  // Where the table does not say which words are subcommands, all count.
  const isFreeForm = entry !== undefined && !entry.subcommands && !isFollowed;
  const taken = isFreeForm ? plain : plain.map((_, index) => plain.slice(0, index + 1)).find(isComplete);
  if (!taken || (isFreeForm && taken.length < 2) || !isPlainWord(program) || isLauncher(program))
    return undefined;

  const runsTask = isFollowed || (entry !== undefined && part.objections.length === 0);
  // `gh pr create` makes a record, where `npm create` runs a package.
  const isOpenEnded = (word: string, index: number): boolean =>
    word === "run"
      ? !runsTask
      : OPEN_ENDED.has(word) && !(/^(create|new)$/.test(word) && /^(gh|glab)$/.test(program) && index > 0);
  const namesProgram = (word: string): boolean =>
    isLauncher(word) || findProgram(word)?.subcommands !== undefined;
  const isTooWide = taken.some(
    (word, index) =>
      isOpenEnded(word, index) || namesProgram(word) || wordsOf(word).some((each) => FINAL.has(each)),
  );
  return isTooWide ? undefined : [program, ...taken];
}

function distinct(scopes: readonly Scope[]): Scope[] {
  const isKeepable = ({ text }: Scope): boolean => text.length <= MAX_LENGTH && redactForLog(text) === text;
  return [...new Map(scopes.filter(isKeepable).map((scope) => [storedForm(scope), scope])).values()];
}
