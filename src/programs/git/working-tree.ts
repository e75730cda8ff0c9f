// Git commands that change the index or the files.

import { COPIES } from "../files/copy.ts";
import { notUnderstood, raising, reaches, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { appliesPatch } from "../text/editors.ts";
import {
  changesRepository,
  discards,
  discardsChanges,
  namesMany,
  pathspecs,
  showsCommits,
  stages,
  touchesPathspecs,
} from "./paths.ts";

const RESETS_BRANCH = reaching("moves a branch that may hold other commits");
const FROM_FILE = { "--pathspec-from-file": notUnderstood("takes its paths from a file") };
const LOCAL: Program = { operands: "value", does: changesRepository };
const STASHES: Program = {
  switches: "-kpqu",
  options: { "-m --message": "text" },
  flags: { "-a --all": reaching("takes away ignored files, which may be secrets") },
  does: stash,
};

export const WORKING_TREE: ProgramTable = {
  "add stage": {
    switches: "-ANpu",
    options: FROM_FILE,
    does(run) {
      const isAtTop = run.cwd === run.workspace.repository(run.cwd)?.root;
      const stagesAll =
        /^(-A|--all)$/.test(run.args.join(" ")) || (isAtTop && /^(-A )?\.$/.test(run.args.join(" ")));
      changesRepository(run, stagesAll ? { kind: "stage-all" } : undefined);
      if (!run.has("-n --dry-run"))
        stages(run, { pathspecs: run.operands, takesUntracked: !run.has("-u --update") });
      // A staged secret is one commit away from being sent.
      touchesPathspecs(run, "use", run.operands);
      const isWholesale = run.operands.length === 0 || run.operands.some((spec) => namesMany(run, spec));
      if (run.has("-f --force") && isWholesale) run.reaches("stages ignored files, which may be secrets");
    },
  },
  rm: {
    options: FROM_FILE,
    does(run) {
      changesRepository(run);
      if (run.has("--cached -n --dry-run")) return;
      if (run.operands.some((spec) => /^:|[*?]/.test(spec))) run.unknown("matches files at any depth");
      const recursive = run.has("-r");
      for (const spec of run.operands) run.touches("delete", spec, { recursive });
    },
  },
  mv: { does: COPIES.mv?.does },
  checkout: {
    options: { ...FROM_FILE, "-b --orphan --conflict": "value", "-B": RESETS_BRANCH },
    flags: { "-p --patch": reaching("discards uncommitted changes") },
    does: checkout,
  },
  switch: {
    operands: "value",
    options: { "-c --create --orphan": "value", "-C --force-create": RESETS_BRANCH },
    does: (run) => switches(run, run.has("-f --force --discard-changes")),
  },
  restore: {
    options: { ...FROM_FILE, "-s --source": "value" },
    does(run) {
      if (run.has("-S --staged") && !run.has("-W --worktree")) changesRepository(run);
      else
        discardsChanges(
          run,
          run.operands,
          run.value("-s --source") ?? (run.has("-S --staged") ? "HEAD" : undefined),
        );
    },
  },
  reset: {
    operands: "value",
    flags: { "--merge": reaching("discards staged changes") },
    does: (run) => (run.has("--hard") ? resetsTo(run, run.operands[0]) : changesRepository(run)),
  },
  clean: {
    options: { "-e --exclude": "value" },
    does(run) {
      if (run.has("-n --dry-run") && !run.has("--no-dry-run")) return;
      const needsNoForce = run.values("-c").some((setting) => /^clean\.requireforce/i.test(setting));
      if (run.has("-f --force") || needsNoForce) clean(run);
      else run.reaches("deletes untracked files");
    },
  },
  stash: {
    ...STASHES,
    subcommands: {
      "push save": { operands: "value", does: stash },
      "pop apply branch create store": LOCAL,
      "list show": { options: { "--output": "write" }, does: showsCommits },
      drop: reaches("discards stashed work"),
      clear: { does: raising("drops-stashes") },
    },
    // `git stash -- PATH` is `git stash push`.
    otherwise: LOCAL,
  },
  apply: {
    options: { "-p -C --exclude --include --whitespace": "value" },
    flags: { "--directory --unsafe-paths --build-fake-ancestor": notUnderstood("may put files anywhere") },
    does(run) {
      const strip = run.value("-p") ?? "1";
      if (run.has("--check --stat --numstat --summary") && !run.has("--apply"))
        touchesPathspecs(run, "use", run.operands);
      else if (run.operands.length === 0) appliesPatch(run, undefined, strip);
      else for (const file of run.operands) appliesPatch(run, file, strip);
    },
  },
  am: { operands: "read", does: notUnderstood("changes files that only the patch names") },
  init: {
    options: {
      "-b --initial-branch": "value",
      "--separate-git-dir": "write",
      "--template": notUnderstood("copies hooks from a template"),
    },
    flags: { "--shared": reaching("lets other users write to the repository") },
    operands: (run, path) => run.touches("write", path, { directory: true }),
    does: changesRepository,
  },
  worktree: {
    subcommands: {
      list: {},
      add: {
        options: { "-b --reason": "value", "-B": RESETS_BRANCH },
        operands: [(run, path) => run.touches("write", path, { directory: true }), "value"],
        does: changesRepository,
      },
      "prune lock unlock repair": LOCAL,
    },
    otherwise: reaches("moves or removes a checkout, with its ignored files"),
  },
  "sparse-checkout": { subcommands: { list: {} }, otherwise: reaches("removes files from the checkout") },
  "checkout-index read-tree": {
    does(run) {
      if (run.has("-f --force --reset") && run.has("-a --all -u")) run.raise("discards-work");
      run.reaches("overwrites the index or the files");
    },
  },
};

function checkout(run: Invocation): void {
  const isBranch = (name: string): boolean => {
    const origin = run.workspace.repository(run.cwd)?.origin;
    const isIn = (place: string): boolean =>
      run.workspace.kindOf(`${origin}/.git/refs/${place}/${name}`) === "file";
    return /^\w/.test(name) && ["heads", "tags", "remotes", "remotes/origin"].some(isIn);
  };
  const [first, ...others] = run.operands;
  // Whatever follows the first operand is a path, and a branch beats a path of the same name.
  const leading = first === undefined || isBranch(first) || run.has("-b -B") ? [] : pathspecs(run, [first]);
  const paths = run.dashesAt === undefined ? [...leading, ...others] : pathspecs(run);
  if (run.has("--ours --theirs")) run.reaches("discards one side of a conflict");
  if (paths.length === 0) switches(run, run.has("-f --force"));
  else discardsChanges(run, paths, (run.dashesAt ?? 1 - leading.length) > 0 ? first : undefined);
}

function switches(run: Invocation, isForced: boolean): void {
  if (isForced && run.has("--orphan")) run.raise("discards-work");
  if (isForced) resetsTo(run, run.operands[0]);
  else changesRepository(run, run.has("-m --merge --orphan") ? undefined : { kind: "move-refs" });
}

function resetsTo(run: Invocation, commit = "HEAD"): void {
  discards(run, { kind: "restore", pathspecs: [], source: commit === "-" ? "@{-1}" : commit });
}

function clean(run: Invocation): void {
  const forces =
    run.args
      .filter((arg) => /^(--f|-[a-zA-Z]*f)/.test(arg))
      .join("")
      .split("f").length - 1;
  const options = [
    forces > 1 ? "-ff" : "-f",
    ...["-d", "-x", "-X"].filter((flag) => run.has(flag)),
    ...run.values("-e --exclude").map((pattern) => `--exclude=${pattern}`),
  ];
  discards(run, { kind: "clean", options, pathspecs: run.operands });
}

function stash(run: Invocation): void {
  const hasPaths = run.operands.length > 0 && !run.name.endsWith("save");
  const isPartial =
    hasPaths ||
    run.args.some((arg) => /^--(no-|pathspec)/.test(arg)) ||
    run.has("-k --keep-index -p --patch -S --staged");
  const saves = run.has("-u --include-untracked") ? "untracked" : "tracked";
  changesRepository(run, isPartial ? undefined : { kind: "save", saves });
}
