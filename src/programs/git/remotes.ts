// Git commands that talk to another repository.

import { isLiteral } from "../../effects/markers.ts";
import { reaches, reachesExcept, reaching } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { printsRemotes } from "./config.ts";
import { mergesWith } from "./history.ts";
import { changesRepository } from "./paths.ts";

const FETCH_OPTIONS: Program["options"] = {
  "--upload-pack --exec": (run, command) => {
    run.unknown("starts a program of the caller's choice");
    run.startsShell(command);
  },
  "--depth --deepen --shallow-since -j --jobs --filter -X --strategy-option": "value",
  "-s --strategy": mergesWith,
  "-o --server-option": reaching("sends options to a server"),
};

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
    options: { "-o --push-option --repo": "value", "--receive-pack --exec": "shell" },
    attached: { "--force-with-lease": "value" },
    switches: "-uq --force --set-upstream",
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
  "subtree svn p4 send-email imap-send request-pull": reaches("exchanges commits with another place"),
  "daemon instaweb http-backend": reaches("serves the repository to the network"),
};

/** A name stands for a remote that the repository already has. Anything else is an address. */
function queriesRemote(run: Invocation): void {
  run.notes("uses-network");
  const remotes = run.has("--multiple") ? run.operands : run.operands.slice(0, 1);
  if (remotes.some((remote) => !/^\w[\w.-]*$/.test(remote)))
    run.reaches("contacts a repository by its address");
}

function push(run: Invocation): void {
  run.reaches("changes a remote");
  if (run.has("-n --dry-run") && !run.has("--no-dry-run")) return;
  const refspecs = run.operands.slice(run.has("--repo") ? 0 : 1);
  const isForced =
    run.has("-f --force --mirror -d --delete --prune") ||
    refspecs.some((refspec) => /^\+|^:./.test(refspec)) ||
    (run.has("--force-with-lease") && !pushesTopicBranches(run, refspecs));
  if (isForced) run.raise("force-push");
}

/** Whether every branch that is pushed to is known, and is not the default one. */
function pushesTopicBranches(run: Invocation, refspecs: readonly string[]): boolean {
  if (run.has("--all --branches --tags")) return false;
  const repository = run.workspace.repository(run.cwd);
  return (refspecs.length > 0 ? refspecs : ["HEAD"]).every((refspec) => {
    const target = refspec.slice(refspec.indexOf(":") + 1).replace(/^(refs\/)?heads\//, "");
    const branch = target === "HEAD" || target === "@" ? repository?.branch : target;
    if (!branch || !isLiteral(branch) || /\*|^refs\//.test(branch)) return false;
    return !["main", "master", repository?.defaultBranch].includes(branch);
  });
}
