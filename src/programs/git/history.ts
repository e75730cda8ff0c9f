// Git commands that make commits and move references. What the reflog can bring back is not lost.
import { TOKEN } from "../../effects/markers.ts";
import { notUnderstood, reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { changesRepository, showsCommits, showsPatch, stages, touchesPathspecs } from "./paths.ts";

const MESSAGE: Program["options"] = { "-m --message": "text", "-F --file": "read" };
const STRATEGY: Program["options"] = { "-X --strategy-option": "value", "--strategy": mergesWith };
const GIVES_UP = { "--skip --abort": reaching("discards the changes made to resolve conflicts") };
const COMMITS_LESS =
  "-o --only -p --patch --interactive --pathspec-from-file --dry-run --short --long --porcelain -z --no-all --fixup";
const FILTERS = "--contains --no-contains --merged --no-merged --points-at --sort --format";

export const HISTORY: ProgramTable = {
  commit: {
    options: {
      ...MESSAGE,
      "-t --template": "read",
      "--author --trailer": "text",
      "-C --reuse-message -c --reedit-message --fixup --squash --date --cleanup": "value",
    },
    attached: { "-S --gpg-sign -u --untracked-files": "value" },
    does(run) {
      const isPartial = run.operands.length > 0 || run.has(COMMITS_LESS);
      const saves = run.has("-a --all") ? "tracked" : "staged";
      changesRepository(run, isPartial ? undefined : { kind: "save", saves });
      touchesPathspecs(run, "use", run.operands);
      const hasPaths = run.operands.length > 0;
      const takesFiles = hasPaths || run.has("-a --all -p --patch --interactive --pathspec-from-file");
      const commits = hasPaths && !run.has("-i --include") ? "own" : "staged";
      if (!run.has("--dry-run")) stages(run, { pathspecs: takesFiles ? run.operands : undefined, commits });
    },
  },
  merge: {
    operands: "value",
    options: { ...MESSAGE, ...STRATEGY, "-s": mergesWith },
    flags: GIVES_UP,
    does: changesRepository,
  },
  "cherry-pick revert": { operands: "value", options: STRATEGY, flags: GIVES_UP, does: changesRepository },
  rebase: {
    operands: "value",
    options: { ...STRATEGY, "-s": mergesWith, "-x --exec": "shell", "--onto": "value" },
    flags: GIVES_UP,
    does: changesRepository,
  },
  branch: {
    switches: "-adrv --delete",
    options: { "-u --set-upstream-to --sort --format": "value" },
    flags: { "-D -M -C -f --force": reaching("deletes or moves a branch that may hold other commits") },
    does(run) {
      if (run.has("--show-current")) run.prints(`${TOKEN}\n`);
      else if (!onlyLists(run)) changesRepository(run);
    },
  },
  tag: {
    options: { ...MESSAGE, "-u --local-user --sort --format": "value" },
    flags: { "-d --delete -f --force": reaching("deletes or moves a tag") },
    does(run) {
      if (!onlyLists(run)) changesRepository(run);
    },
  },
  notes: {
    options: MESSAGE,
    subcommands: { "list show get-ref": {}, "add append copy": { does: changesRepository } },
    otherwise: reaches("changes or removes notes"),
  },
  bisect: {
    subcommands: {
      "start good bad new old skip reset log terms": { does: changesRepository },
      run: { syntax: "raw", does: (run) => run.starts(run.args) },
    },
    otherwise: { does: notUnderstood("replays or shows a bisection") },
  },
  reflog: {
    options: { "--output": "write", "-n": "value" },
    subcommands: { "expire delete drop": reaches("removes the means to bring back lost commits") },
    does: showsCommits,
    otherwise: { does: showsCommits },
  },
  "symbolic-ref": {
    does(run) {
      if (run.operands.length > 1 || run.has("-d --delete")) run.reaches("changes a reference directly");
      else run.prints(`${TOKEN}\n`);
    },
  },
  gc: { flags: { "--prune": reaching("removes lost commits for good") }, does: changesRepository },
  "commit-tree write-tree mktree pack-refs commit-graph": { options: MESSAGE, does: changesRepository },
  "prune repack": reaches("may remove lost commits for good"),
  "update-index replace rerere fast-import": reaches("changes the repository directly"),
  "update-ref": reaches("changes the repository directly", {
    flags: { "-d": (run) => run.operands[0] === "refs/stash" && run.raise("drops-stashes") },
  }),
  "filter-branch filter-repo": reaches("rewrites the whole history", {
    options: { "--tree-filter --index-filter --env-filter --msg-filter --commit-filter --setup": "shell" },
  }),
  maintenance: reaches("may schedule jobs on this machine"),
  bundle: {
    subcommands: {
      create: { operands: ["write", "value"], does: showsPatch },
      "verify list-heads": { operands: "use" },
    },
    otherwise: reaches("brings in commits from a file"),
  },
};

/** Any strategy but git's own is a program, `git-merge-NAME`. */
export function mergesWith(run: Invocation, strategy: string): void {
  if (!/^(ort|recursive|resolve|octopus|ours|subtree)$/.test(strategy)) run.unknown("starts a merge program");
}

function onlyLists(run: Invocation): boolean {
  return run.operands.length === 0 || run.has(`-l --list ${FILTERS}`);
}
