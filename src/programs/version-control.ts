// Version control other than git.

import { changesRepository } from "./git/paths.ts";
import { raising, reaches, reachesExcept, reaching } from "./language/entries.ts";
import type { Invocation, Program, ProgramTable } from "./language/program.ts";

const CHANGES = "may lose work or change a remote";
const NAMES: Program = { operands: "name" };
const SHOWS: Program = { operands: (run, path) => run.touches("read", path, { withHistory: true }) };
const LOCAL: Program = { operands: "use", does: changesRepository };
const MESSAGE = { "-m --message": "text" } as const;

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
    executesNothing: true,
    switches: "-GSaduq --modified --added --removed --deleted --patch",
    options: {
      "-r --rev -b --branch -I --include -X --exclude": "value",
      ...MESSAGE,
      "--cwd -R --repository": "cwd",
      "-o --output": "write",
      "--logfile": "read",
    },
    subcommands: {
      "status st summary sum branches heads tags root paths files manifest tip version help": NAMES,
      // Its operand is another repository.
      "id identify": { switches: "-bint", operands: reaching("contacts another repository") },
      "log diff cat annotate blame export": { ...SHOWS, options: { "-l": "value" } },
      "add commit ci": LOCAL,
      "revert update up checkout co": discardsWith("-a --all -C --clean"),
      "purge clean": { does: raising("discards-work") },
      push: reaches("changes a remote", { flags: { "-f --force": raising("force-push") } }),
    },
    otherwise: reaches(CHANGES),
  },
  svn: {
    executesNothing: true,
    usesNetwork: true,
    switches: "-quv",
    options: { "-r --revision -c --change -l": "value", ...MESSAGE, "-F --file": "read" },
    subcommands: {
      "status st info log list ls diff di cat blame help": {
        operands: (run, path) =>
          path.includes("://")
            ? run.reaches("contacts a server")
            : run.touches("read", path, { withHistory: true }),
      },
      add: LOCAL,
      revert: discardsWith("-R --recursive"),
    },
    otherwise: reaches(CHANGES),
  },
  jj: {
    executesNothing: true,
    switches: "-ps --git --patch",
    options: {
      ...MESSAGE,
      "-R --repository": "cwd",
      "-r --revisions -T --template -n --from --to --into -d --destination": "value",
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
      git: reachesExcept("fetch", CHANGES, { usesNetwork: true }),
    },
    otherwise: reaches(CHANGES),
  },
  "p4 cvs bzr fossil darcs": reachesExcept("status info log help version", CHANGES, { usesNetwork: true }),
};
