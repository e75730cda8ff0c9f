// Everything that can keep a call from being contained, and what each leads to.

interface Kind {
  /** `deny` and `ask` are the floor. A `doubt` stops nothing, but no local model may set it aside. */
  readonly verdict: "deny" | "ask" | "doubt";
  /** A sentence that starts with its subject: "git push changes a remote". */
  readonly reason: string;
  /** A safer way, for the agent. */
  readonly advice?: string;
}

export interface Objection extends Kind {
  /** Stable, so that it can be counted and tested for. */
  readonly id: ObjectionId;
  /** It comes from the shell's own syntax, so a rule that allows the commands does not cover it. */
  readonly byShell?: boolean;
  /** The written command that it comes from. */
  readonly part?: number;
  /** It is to an install, and is lifted if the files that direct the install are as the team committed them. */
  readonly unless?: Declaration;
}

export interface Declaration {
  /** Where the install runs. */
  readonly directory: string;
  /** Of the manifests, lock files and registry settings, anywhere in the repository. They may be globs. */
  readonly names: readonly string[];
  /** Those of them that must be there. */
  readonly files: readonly string[];
  /** It also fetches whatever a Go file imports. */
  readonly readsGoImports?: boolean;
}

export type ObjectionId = keyof typeof OBJECTIONS;

/** `reason` replaces the general one, where the place that objects can say more. */
export function objection(id: ObjectionId, reason: string = OBJECTIONS[id].reason): Objection {
  return { ...OBJECTIONS[id], id, reason };
}

export type FloorObjection = Objection & { readonly verdict: "deny" | "ask" };

export function isFloor(objection: Objection): objection is FloorObjection {
  return objection.verdict !== "doubt";
}

export function includesObjection(objections: readonly Objection[], id: ObjectionId): boolean {
  return objections.some((each) => each.id === id);
}

const BY_HAND = "If that is needed, tell the user what to change by hand.";
const NAME_THE_FILES = "Name the exact files or directories inside the project.";

const OBJECTIONS = {
  // What a command does.
  "wipes-filesystem": deny(
    "it would make or wipe a filesystem",
    "If that is intended, the user should run it by hand.",
  ),
  "runs-download": deny(
    "it would run code straight from a download",
    "Save the download to a file, read it, and run it as a separate step.",
  ),
  "fork-bomb": deny("it is a fork bomb: a function that keeps starting copies of itself"),
  setuid: deny(
    "it would set a setuid or setgid bit, which lets others run a file with its owner's rights",
    "Use an ordinary mode, such as 755.",
  ),
  "gains-privileges": ask(
    "it would run with raised privileges",
    "Do it as the current user, inside the project, if that is possible.",
  ),
  "world-writable": ask(
    "it would let every user change these files",
    "Grant only what is needed, as in chmod u+w or chmod 755.",
  ),
  "force-push": ask(
    "it would overwrite or delete history on a remote",
    "Push without force, or use --force-with-lease on a named topic branch.",
  ),
  "discards-work": ask(
    "it would discard uncommitted work",
    "Keep the work with git stash -u, or restore single files by name.",
  ),
  "drops-stashes": ask(
    "it would delete every stash, and undo keeps no copy of those",
    "Drop only the stash that you made, by its name.",
  ),
  "administers-repository": ask("it would create, change or delete a repository or a release on the forge"),
  "execution-policy": ask("it would change which scripts PowerShell may run"),
  // Self-protection rules on this one, since it must hold with the floor off.
  "ungates-omp": doubt("it could start omp without the gate"),
  "edits-unknown-file": ask(
    "the edit does not say in a known form which file it would change",
    "Start each section with the file's header, as the edit tool's description shows.",
  ),
  "too-large": deny(
    "the command is larger than 256 KB, too large to check",
    "Write long content with the write tool, and split long scripts.",
  ),
  "too-complex": ask(
    "the call is too long, or nests or repeats too much, to be checked in full",
    "Split it into simpler calls.",
  ),
  "leaves-project": doubt("it acts beyond the project"),
  "reads-url": doubt("it reads from another machine"),
  pushes: doubt("it changes a remote"),
  "not-understood": doubt("it cannot be followed"),
  "unlisted-option": doubt("it has an option that the gate does not know"),
  "alarming-word": doubt("one of its words suggests that it does more than look"),
  "other-host": doubt("it is given the address of another machine"),
  "aimed-elsewhere": doubt("a variable points it at production or at another machine"),
  "inherits-secret": doubt("it is given a secret from the environment"),
  "may-run-command": doubt("it is given a command that it may run"),
  "users-shell": doubt("an alias, function or option of the user's shell makes it do more than it says"),
  "step-may-fail": doubt(
    "it changes other files if a step fails and leaves a value empty, which && would prevent",
  ),
  "awaits-write": doubt("it runs a file that another call is about to write"),
  "carries-secret": doubt("it carries a secret that is hidden from the agent, where a placeholder stands"),
  "copies-secret": doubt("it would copy a hidden secret into another file"),
  "unreviewed-code": doubt("it would run new code that nobody has reviewed"),
  "unknown-code": doubt("it may run new code that could not be read"),
  "stated-limit": doubt("it may go against a limit that the user has stated"),
  "uncovered-tool": doubt("no rule settles this tool"),

  // Which paths it touches.
  "removes-vital": deny("it would take away a vital directory", NAME_THE_FILES),
  "deletes-project": ask("it would delete everything in the project", NAME_THE_FILES),
  "deletes-outside": ask("it would delete a tree outside the project", NAME_THE_FILES),
  "deletes-unknown-tree": ask(
    "it would recursively delete a path that is only known at run time",
    "Write the path out in full, or set the variable in the same command.",
  ),
  "shows-secret": deny(
    "it would show or copy a secret",
    "Leave that file out, or ask the user for what you need from it.",
  ),
  "shows-env-file": deny(
    "it would show or copy an env file",
    "Read a template such as .env.example, or ask the user for what you need from it.",
  ),
  "changes-env-file": ask(
    "it would change the project's secrets",
    "Put new settings in .env.example, and let the user fill in the values.",
  ),
  "changes-secret": deny("it would change a secret", BY_HAND),
  "writes-device": deny("it would write to a block device"),
  "changes-system": deny("it would change a system file", BY_HAND),
  "changes-git-settings": deny("it would change what git runs", BY_HAND),
  unrecoverable: doubt("it would remove what git could not bring back"),
  "cannot-be-undone": doubt("it cannot be undone, since no copy could be kept"),
  overwrites: doubt("it would overwrite what git could not bring back"),
  "destroys-input": doubt("it would overwrite its own input before reading it"),
  "destroys-result": doubt("it would overwrite what an earlier step has put there"),
  "uncertain-path": doubt("a path cannot be known beforehand"),
  "uses-secret": doubt("it uses a secret"),
  "possible-secret": doubt("it opens a file that may hold secrets"),
  "commits-secret": doubt("the commit would add a secret"),
  "unknown-commit": doubt("what the commit would add cannot be told beforehand"),
  "changes-settings": doubt("it changes the settings of other programs"),
  "reads-system": doubt("it reads a system file"),
  "given-path": doubt("it is given a path that it may read or change"),
  "changes-start-up": doubt("it changes what runs at start-up or on a schedule"),
  "changes-git": doubt("it changes git's own files"),
  "may-rewrite-restricted": doubt("it may rewrite a path that a rule of the user's restricts"),
  "changes-outside": doubt("it changes a file outside the project"),
} satisfies Record<string, Kind>;

function deny(reason: string, advice?: string): Kind {
  return { verdict: "deny", reason, advice };
}

function ask(reason: string, advice?: string): Kind {
  return { verdict: "ask", reason, advice };
}

function doubt(reason: string): Kind {
  return { verdict: "doubt", reason };
}
