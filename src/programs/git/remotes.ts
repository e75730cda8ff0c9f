// Git commands that talk to another repository.

import { reaches, reachesExcept, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { printsRemotes } from "./config.ts";
import { mergesWith } from "./history.ts";
import { changesRepository } from "./paths.ts";
import { isRemoteName, steersPushes } from "./pushes.ts";

const FETCH_OPTIONS: Program["options"] = {
  "--upload-pack --exec": (run, command) => {
    run.unknown("starts a program of the caller's choice");
    run.startsShell(command);
  },
  "--depth --deepen --shallow-since -j --jobs --filter -X --strategy-option": "value",
  "-s --strategy": mergesWith,
  "-o --server-option": reaching("sends options to a server"),
};

const GIT_VARIABLES = ["DIR", "NAMESPACE", "CONFIG_COUNT", "CONFIG_GLOBAL", "CONFIG_PARAMETERS"].map(
  (name) => `GIT_${name}`,
);

export const REMOTES: ProgramTable = {
  "ls-remote": { options: { ...FETCH_OPTIONS, "-u": "shell" }, does: queriesRemote },
  "fetch pull": {
    options: FETCH_OPTIONS,
    switches: "-pqtv --set-upstream --prune --all --tags --rebase --ff-only --autostash",
    flags: {
      "-f --force -P --prune-tags --refmap -u --update-head-ok": reaching("may overwrite local references"),
    },
    does(run) {
      queriesRemote(run);
      changesRepository(run, run.name === "git fetch" ? { kind: "move-refs" } : undefined);
      const overwrites = (refspec: string): boolean => /^(\+.*|.*\*):(?!refs\/remotes\/)/.test(refspec);
      if (run.operands.some(overwrites)) run.reaches("may overwrite local references");
    },
  },
  push: {
    options: {
      "--repo": "value",
      "-o --push-option": reaching("sends options to a server"),
      "--receive-pack --exec": "shell",
    },
    flags: {
      "--recurse-submodules": reaching("may push submodules too"),
      "--no-verify": reaching("skips its hook"),
    },
    attached: { "--force-with-lease": "value" },
    switches:
      "-uqv46 --force --set-upstream --atomic --porcelain --progress --follow-tags --force-if-includes",
    does: push,
  },
  "send-pack": { does: push },
  clone: {
    options: { ...FETCH_OPTIONS, "-b --branch -o --origin -c --config --reference": "value", "-u": "shell" },
    switches: "-s",
    does(run) {
      const [source = "", directory] = run.operands;
      run.reaches("fetches another repository");
      if (/^[./]/.test(source)) run.touches("name", source);
      const name = source
        .replace(/(\.git)?\/?$/, "")
        .split(/[/:]/)
        .at(-1);
      run.touches("write", directory ?? name ?? "", { directory: true });
    },
  },
  remote: {
    does: printsRemotes,
    otherwise: reaches("changes where the repository fetches and pushes"),
    subcommands: {
      "update prune": { usesNetwork: true },
      "get-url": { does: printsRemotes },
      show: { operands: printsRemotes, does: queriesRemote },
    },
  },
  submodule: reachesExcept("status summary", "fetches or changes other repositories", {
    flags: {
      "-f --force": (run) => /^(update|deinit)$/.test(run.operands[0] ?? "") && run.raise("discards-work"),
    },
    subcommands: {
      foreach: {
        optionsFirst: true,
        does(run) {
          run.unknown("runs a command in every submodule");
          run.startsShell(run.operands.join(" "));
        },
      },
    },
  }),
  lfs: reachesExcept("ls-files status version", "transfers or changes large files"),
  subtree: reaches("exchanges commits with another place", {
    options: { "-P --prefix -m --message -b --branch": "value" },
    operands: (run, word) => {
      const [, remote, ...refspecs] = run.operands;
      if (word === "push") run.pushes({ remote, refspecs });
    },
  }),
  "svn p4 send-email imap-send request-pull": reaches("exchanges commits with another place"),
  "daemon instaweb http-backend": reaches("serves the repository to the network"),
};

/** A name stands for a remote that the repository already has. */
function queriesRemote(run: Invocation): void {
  run.notes("uses-network");
  const remotes = run.has("--multiple") ? run.operands : run.operands.slice(0, 1);
  if (!remotes.every(isRemoteName)) run.reaches("contacts a repository by its address");
}

function push(run: Invocation): void {
  const [remote = run.value("--repo"), ...refspecs] = run.operands;
  const isDryRun = run.has("-n --dry-run") && !run.has("--no-dry-run");
  const hasTags = run.has("--tags");
  const also = run.has("--all --branches --mirror") ? "anything" : hasTags ? "tags" : undefined;
  const hasLease = run.has("--force-with-lease");
  run.pushes({
    remote,
    refspecs,
    also,
    followsTags: run.has("--follow-tags"),
    isDryRun,
    hasLease,
    isRedirected: isRedirected(run),
  });
  if (isDryRun) return;
  const isForced =
    run.has("-f --force --mirror -d --delete --prune") ||
    run.operands.some((operand) => /^\+|^:./.test(operand));
  if (isForced) run.raise("force-push");
}

function isRedirected(run: Invocation): boolean {
  return (
    run.has("--git-dir --work-tree --namespace --config-env") ||
    run.values("-c").some(steersPushes) ||
    GIT_VARIABLES.some((name) => run.hasVariable(name))
  );
}
