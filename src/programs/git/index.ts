import { notUnderstood, reaching } from "../language/entries.ts";
import type { Program, ProgramTable } from "../language/program.ts";
import { CONFIGURATION, overridesSetting } from "./config.ts";
import { HISTORY } from "./history.ts";
import { QUERIES } from "./queries.ts";
import { REMOTES } from "./remotes.ts";
import { WORKING_TREE } from "./working-tree.ts";

/** These take revisions and pathspecs, and write nothing but through an option. */
const REPORTS = Object.entries(QUERIES)
  .filter(([names]) => /^(diff|log|blame) /.test(names))
  .map(([names, entry]) => [names, { ...entry, onlyReports: true }]);

/** Stands between git and its verbs, after which the global options mean something else: `git grep -c`. */
const VERBS: Program = {
  openEnded: true,
  switches:
    "-Cc --git-dir --work-tree --namespace --attr-source --config-env --exec-path --no-pager --no-optional-locks",
  // An entry that matches no file is printed in the error.
  options: { "--pathspec-from-file": "read" },
  subcommands: {
    ...QUERIES,
    ...Object.fromEntries(REPORTS),
    ...WORKING_TREE,
    ...HISTORY,
    ...REMOTES,
    ...CONFIGURATION,
  },
  otherwise: {
    operands: "mention",
    does: notUnderstood("is given an alias, an extension or a rare command"),
  },
};

export const GIT: ProgramTable = {
  git: {
    // Whether it has a hook to run is looked up later.
    executesNothing: true,
    syntax: "gnu",
    optionsFirst: true,
    options: {
      "-C": "cwd",
      "-c": overridesSetting,
      "--config-env": notUnderstood("takes a setting from the environment"),
      "--git-dir --work-tree": (run, path) => {
        run.touches("name", path);
        run.unknown("works on a repository that it names");
      },
      "--namespace --attr-source": "value",
    },
    attached: { "--exec-path": (run, path) => path && run.unknown("takes its commands from elsewhere") },
    subcommands: {},
    otherwise: VERBS,
  },
  "git-push git-reset git-clean git-checkout git-restore git-stash": {
    syntax: "raw",
    does: (run) => run.delegates(["git", run.name.slice("git-".length), ...run.args]),
  },
  "git-filter-repo bfg": { does: reaching("rewrites the whole history") },
};
