// Version control other than git.

import { changesRepository } from "./git/paths.ts";
import { notUnderstood, raising, reaches, reachesExcept } from "./language/entries.ts";
import type { Invocation, Program, ProgramTable } from "./language/program.ts";

const CHANGES = "may lose work or change a remote";
const NAMES: Program = { operands: "name" };
const SHOWS: Program = { operands: "read" };
const LOCAL: Program = { operands: "use", does: changesRepository };
const MESSAGE = { "-m --message": "text" } as const;
const STARTS_PROGRAMS = notUnderstood("is given a setting that may start a program");

/** It discards uncommitted work wholesale when given one of `options`, or the current directory. */
function discardsWith(options: string): Program {
  return {
    does(run: Invocation): void {
      if (run.has(options) || run.operands.includes(".")) run.raise("discards-work");
      run.reaches("may discard uncommitted changes");
    },
  };
}

export const VERSION_CONTROL: ProgramTable = {
  hg: {
    options: {
      ...MESSAGE,
      "--cwd -R --repository": "cwd",
      "--config": STARTS_PROGRAMS,
      "-o --output": "write",
      "--logfile": "read",
    },
    subcommands: {
      "status st summary sum branches heads tags id identify root paths files manifest tip version help":
        NAMES,
      "log diff cat annotate blame export": SHOWS,
      "add commit ci": LOCAL,
      "revert update up checkout co": discardsWith("-a --all -C --clean"),
      "purge clean": { does: raising("discards-work") },
      push: reaches("changes a remote", { flags: { "-f --force": raising("force-push") } }),
    },
    otherwise: reaches(CHANGES),
  },
  svn: {
    options: {
      ...MESSAGE,
      "-F --file": "read",
      "--diff-cmd --diff3-cmd --editor-cmd --config-option --config-dir": STARTS_PROGRAMS,
    },
    subcommands: {
      "status st info log list ls diff di cat blame help": {
        operands: (run, path) =>
          path.includes("://") ? run.reaches("contacts a server") : run.touches("read", path),
      },
      add: LOCAL,
      revert: discardsWith("-R --recursive"),
    },
    otherwise: reaches(CHANGES),
  },
  jj: {
    options: {
      ...MESSAGE,
      "-R --repository": "cwd",
      "-r --revisions -T --template": "value",
      "--config --config-toml --config-file --tool": STARTS_PROGRAMS,
    },
    subcommands: {
      "status st root version help": NAMES,
      "log diff show evolog interdiff": SHOWS,
      "new describe desc commit edit next prev squash rebase duplicate": LOCAL,
      "bookmark op operation workspace tag": reachesExcept("list log show", CHANGES),
      file: reachesExcept("list", CHANGES, { subcommands: { "show annotate": SHOWS } }),
      restore: {
        does: (run) => (run.operands.length === 0 ? run.raise("discards-work") : run.reaches(CHANGES)),
      },
      git: reachesExcept("fetch", CHANGES),
    },
    otherwise: reaches(CHANGES),
  },
  "p4 cvs bzr fossil darcs": reachesExcept("status info log help version", CHANGES),
};
