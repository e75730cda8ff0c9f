// What the disk says about a call. It is gathered only for the judge, and what git cannot say in time is left out.
import { runGit } from "../../shared/git.ts";
import { abridged } from "../../shared/strings.ts";
import type { Action } from "../action/action.ts";
import { isGitOrForge } from "../effects/effects.ts";
import { isLiteral } from "../effects/markers.ts";
import { includesObjection } from "../effects/objections.ts";
import type { Push } from "../programs/git/pushes.ts";
import { isDiscard } from "../workspace/git-losses.ts";
import { inTemp } from "../workspace/layout.ts";
import { isWithin } from "../workspace/paths.ts";
import { findRepository, type Repository } from "../workspace/repository.ts";

const TIMEOUT_MS = 1000;
/** Of one call's checkouts, directories and pushes, so many each are looked into. */
const MOST_PLACES = 4;
const MOST_LISTED = 8;

type Fact = Readonly<Record<string, unknown>>;

/** Names and subjects are fields of their own, so that none can pose as the gate's words. */
export async function factsAbout(action: Action): Promise<Fact[]> {
  const { call, commands, pushes, targets, objections } = action;
  const here = findRepository(call.cwd);
  const gitDirectories = commands.filter(isGitOrForge).map(({ cwd }) => cwd);
  const worked = checkoutsAt(call.tool === "github" ? [call.cwd] : gitDirectories);
  const named = [
    ...commands.map(({ cwd }) => cwd),
    ...targets.filter(({ uncertain }) => !uncertain).map(({ real }) => real),
  ];
  const elsewhere = named.filter(
    (path) => !isWithin(path, here?.root ?? call.cwd) && !inTemp(path, action.layout),
  );
  const others = checkoutsAt([...new Set(elsewhere)].slice(0, MOST_LISTED));
  const discards = targets.some(({ effect }) => isDiscard(effect.git));
  return [
    ...(await Promise.all([
      ...worked.map(stateOf),
      ...(worked.length > 0 ? pushes : [])
        .slice(0, MOST_PLACES)
        .map((push) => destinationOf(push, worked.length === 1 ? worked[0] : undefined)),
    ])),
    ...others.map(({ root, origin, branch }) => ({
      checkout: root,
      branch,
      isSameRepositoryAsWorkingDirectory: origin === here?.origin,
    })),
    ...(discards && !includesObjection(objections, "discards-work")
      ? [{ gitWouldDiscard: "no uncommitted work" }]
      : []),
  ];
}

function checkoutsAt(paths: readonly string[]): Repository[] {
  const found = [...new Set(paths)].filter(isLiteral).flatMap((path) => findRepository(path) ?? []);
  return [...new Map(found.map((checkout) => [checkout.root, checkout])).values()].slice(0, MOST_PLACES);
}

async function stateOf({ root, branch, defaultBranch }: Repository): Promise<Fact> {
  const [changes, remotes] = await Promise.all([
    lines(root, ["status", "--porcelain", "--no-renames"]),
    lines(root, ["config", "--get-regexp", "^remote\\..*\\.url$"]),
  ]);
  return {
    checkout: root,
    branch: branch ?? "(detached)",
    defaultBranch,
    remotes:
      remotes && listed(remotes.map((line) => withoutLogin(line.replace(/^remote\.(.*)\.url /, "$1 ")))),
    uncommitted: changes && listed(changes),
  };
}

async function destinationOf(push: Push, checkout: Repository | undefined): Promise<Fact> {
  const { remote, address, branches, defaultBranches, updatesOthers, followsTags, hasLease } = push;
  return {
    pushTo: withoutLogin(remote),
    address: address && withoutLogin(address),
    branches: branches ?? "any",
    defaultBranchAmongThem: branches && defaultBranches.length > 0,
    alsoTags: updatesOthers || followsTags || undefined,
    mayRewriteHistory: hasLease || undefined,
    ...(checkout && branches?.length === 1 && (await unpushed(checkout.root, `${remote}/${branches[0]}`))),
  };
}

/** What the checked-out branch has and the remote's branch lacks, or for a new one, all the remotes lack. */
async function unpushed(root: string, tracked: string): Promise<Fact> {
  const log = [
    "log",
    "--no-show-signature",
    "--max-count=200",
    "--name-only",
    "--format=%x00%s",
    "HEAD",
    "--not",
  ];
  const found =
    (await lines(root, [...log, `refs/remotes/${tracked}`, "--"])) ??
    (await lines(root, [...log, "--remotes", "--"]));
  const { subjects = [], files = [] } = Object.groupBy(found ?? [], (line) =>
    line.startsWith("\0") ? "subjects" : "files",
  );
  if (!found) return {};
  return {
    unpushedCommitsOfHead: listed(subjects.map((line) => line.slice(1))),
    theirFiles: listed([...new Set(files)]),
  };
}

async function lines(cwd: string, args: readonly string[]): Promise<string[] | undefined> {
  // Quoted, a protected path would not be recognised.
  const output = await runGit(["-c", "core.quotePath=false", ...args], { cwd, timeoutMs: TIMEOUT_MS });
  return output?.toString().split("\n").filter(Boolean);
}

function listed(all: readonly string[]): string[] {
  return abridged(all, MOST_LISTED);
}

function withoutLogin(address: string): string {
  return address.replace(/(?<=:\/\/)\S*@/, "");
}
