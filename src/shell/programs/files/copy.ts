// Programs that copy, move and link.
import { posix } from "node:path";
import type { Search } from "../../effects.ts";
import { isUnbounded, LISTED } from "../../markers.ts";
import type { Invocation, ProgramTable } from "../../program.ts";
import { ignored, notUnderstood } from "../entries.ts";
import { isCheckout } from "./listings.ts";
import { checksMode } from "./permissions.ts";

const TARGET_OPTIONS = { "-t --target-directory -S --suffix": "value" } as const;

export const COPIES: ProgramTable = {
  cp: { syntax: "gnu", options: TARGET_OPTIONS, does: copy },
  mv: {
    syntax: "gnu",
    options: TARGET_OPTIONS,
    does(run) {
      for (const { source, target } of transfers(run)) {
        const recursive = run.workspace.kindOf(run.resolve(source)) !== "file";
        run.touches("move", source, { to: run.resolve(target), recursive });
        run.touches("write", target, { copyOf: run.resolve(source) });
      }
    },
  },
  "ln link": { syntax: "gnu", options: TARGET_OPTIONS, does: link },
  install: {
    syntax: "gnu",
    options: {
      ...TARGET_OPTIONS,
      "-m --mode": checksMode,
      "-o --owner -g --group": (run) => run.reaches("changes who owns a file"),
      "--strip-program": "shell",
    },
    flags: { "--strip": ignored },
    does(run) {
      if (!run.has("-d --directory")) copy(run);
      else for (const path of run.operands) run.touches("write", path, { directory: true });
    },
  },
  ditto: { does: (run) => copiesAll(run, true) },
  rsync: {
    options: {
      "-e --rsh": "shell",
      "--exclude --include -f --filter --port --timeout --bwlimit --max-size --min-size --rsync-path":
        "value",
      "--exclude-from --include-from --password-file --link-dest --compare-dest": "use",
      "--log-file --backup-dir --write-batch --only-write-batch -T --temp-dir --partial-dir": "write",
      "--chmod": checksMode,
      "--files-from --read-batch": notUnderstood("takes its list of files from a file"),
    },
    flags: { "--daemon": (run) => run.reaches("serves files to the network") },
    does: rsync,
  },
};

interface Transfer {
  readonly source: string;
  readonly target: string;
}

/** Pairs each source with where it ends up, which may be inside the destination. */
function transfers(run: Invocation, operands = run.operands): Transfer[] {
  const named = run.name === "rsync" ? undefined : run.value("-t --target-directory");
  const destination = named ?? operands.at(-1);
  if (destination === undefined) return [];
  const sources = named === undefined ? operands.slice(0, -1) : operands;
  // One word that is only known at run time, or a glob, may be both source and destination.
  if (sources.length === 0) return [{ source: destination, target: destination }];

  const kind = run.workspace.kindOf(run.resolve(destination));
  const isDirectory =
    named !== undefined || sources.length > 1 || kind === "directory" || /(^|\/)\.{0,2}$/.test(destination);
  return sources.flatMap((source) => {
    const onto = { source, target: destination };
    const kept = run.has("--parents --relative") ? source : posix.basename(source);
    const name = isUnbounded(source) || source.includes(LISTED) ? "*" : kept;
    const into = { source, target: `${destination.replace(/\/$/, "")}/${name}` };
    if (run.has("-T --no-target-directory")) return [onto];
    if (isDirectory) return [into];
    // It may be a directory that an earlier command is about to make.
    return kind === undefined && posix.extname(destination) === "" ? [onto, into] : [onto];
  });
}

function copy(run: Invocation): void {
  if (run.has("-l --link -s --symbolic-link") && run.name !== "install") link(run);
  else copiesAll(run, run.has("-r -R -a --recursive --archive"));
}

function copiesAll(run: Invocation, recursive: boolean, operands = run.operands, search?: Search): void {
  for (const { source, target } of transfers(run, operands)) {
    run.touches("read", source, { recursive, search });
    run.touches("write", target, { recursive, copyOf: run.resolve(source) });
    if (recursive && isCheckout(run, target)) run.unknown("may overwrite any file of a checkout");
    if (source === "/dev/null") run.touches("delete", target);
  }
}

function link(run: Invocation): void {
  const operands = run.operands.length === 1 && !run.has("-t") ? [...run.operands, "."] : run.operands;
  const isSymbolic = run.has("-s --symbolic --symbolic-link");
  // `-n` replaces a link to a directory where the link would otherwise be made inside it.
  const [first, last] = operands;
  const replaced =
    run.has("-n -h --no-dereference") && first && last ? [{ source: first, target: last }] : [];
  for (const { source, target } of [...replaced, ...transfers(run, operands)]) {
    const fromLink =
      isSymbolic && !run.has("-r --relative") && !source.startsWith("/") && !isUnbounded(source);
    const linkTo = run.resolve(fromLink ? `${posix.dirname(target)}/${source}` : source);
    run.touches("write", target, { linkTo });
    // Nothing shows later that a hard link leads elsewhere, so it counts as whatever could be done through it.
    if (!isSymbolic) for (const access of ["read", "write"] as const) run.touches(access, source);
  }
}

function rsync(run: Invocation): void {
  const isRemote = (operand: string): boolean => /^[^/]*:/.test(operand);
  const destination = run.operands.at(-1) ?? ".";
  const sources = run.operands.slice(0, -1).filter((operand) => !isRemote(operand));
  const recursive = run.has("-r -a --recursive --archive");
  // An include that comes first overrides an exclude.
  const search = { exclude: run.has("--include -f --filter") ? [] : run.values("--exclude") };
  if (run.operands.some(isRemote)) run.reaches("copies files to or from another machine");
  if (run.has("-n --dry-run --list-only") || run.operands.length < 2) return;

  if (run.has("--remove-source-files")) {
    for (const source of sources) run.touches("delete", source, { recursive });
  }
  if (isRemote(destination)) {
    for (const source of sources) run.touches("read", source, { recursive, search });
    return;
  }
  // A trailing slash means the directory's contents.
  const operands = [...sources.map((source) => source.replace(/\/$/, "/.")), destination];
  if (sources.length > 0) copiesAll(run, recursive, operands, search);
  else run.touches("write", destination, { recursive });
  if (!run.args.some((arg) => arg.startsWith("--del"))) return;
  for (const { target } of transfers(run, operands)) run.touches("delete", target, { recursive: true });
}
