// Programs that copy, move and link.
import { posix } from "node:path";
import { isEnvFile } from "../../../shared/secrets/paths.ts";
import type { Search } from "../../effects/effects.ts";
import { isUnbounded, LISTED } from "../../effects/markers.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { isCheckout } from "./listings.ts";
import { checksMode } from "./permissions.ts";

const TARGET_OPTIONS = { "-t --target-directory -S --suffix --sparse --no-preserve": "value" } as const;
const KEEPS_TARGET = "--no-clobber -b --backup --ignore-existing";

export const COPIES: ProgramTable = {
  cp: {
    syntax: "gnu",
    switches: "-cdfipPuvx --force --preserve --update",
    options: TARGET_OPTIONS,
    does: copy,
  },
  mv: {
    switches: "-fiuv --force",
    syntax: "gnu",
    options: TARGET_OPTIONS,
    does(run) {
      const keeps = run.has(`-n ${KEEPS_TARGET}`);
      for (const { source, target } of transfers(run)) {
        const recursive = run.workspace.kindOf(run.resolve(source)) !== "file";
        run.touches("move", source, { to: run.resolve(target), recursive });
        run.touches("write", target, { copyOf: run.resolve(source), keeps });
      }
    },
  },
  "ln link": { syntax: "gnu", switches: "-iv", options: TARGET_OPTIONS, does: link },
  install: {
    syntax: "gnu",
    options: {
      ...TARGET_OPTIONS,
      "-m --mode": checksMode,
      "-o --owner -g --group": (run) => run.reaches("changes who owns a file"),
      "--strip-program": "shell",
    },
    switches: "-cCDpsv --strip",
    does(run) {
      if (!run.has("-d --directory")) copy(run);
      else for (const path of run.operands) run.touches("write", path, { directory: true });
    },
  },
  ditto: { does: (run) => copiesAll(run, true) },
};

interface Transfer {
  readonly source: string;
  readonly target: string;
}

/** Pairs each source with where it ends up, which may be inside the destination. */
export function transfers(run: Invocation, operands = run.operands): Transfer[] {
  const named = run.name === "rsync" ? undefined : run.value("-t --target-directory");
  const destination = named ?? operands.at(-1);
  if (destination === undefined) return [];
  const sources = named === undefined ? operands.slice(0, -1) : operands;
  // One word that is only known at run time, or a glob, may be both source and destination.
  if (sources.length === 0) return [{ source: destination, target: destination }];

  const kind = run.workspace.kindOf(run.resolve(destination));
  const isDirectory =
    named !== undefined || sources.length > 1 || kind === "directory" || /(^|\/)\.{0,2}$/.test(destination);
  const keepsPath = run.has(run.name === "rsync" ? "-R --relative" : "--parents");
  const isExact = run.name !== "rsync" && run.has("-T --no-target-directory");
  return sources.flatMap((source) => {
    const onto = { source, target: destination };
    const kept = keepsPath ? source.replace(/^.*\/\.\//s, "") : posix.basename(source);
    const name = isUnbounded(source) || source.includes(LISTED) ? "*" : kept;
    const into = { source, target: `${destination.replace(/\/$/, "")}/${name}` };
    if (isExact) return [onto];
    // On macOS, `cp -R a/ b` copies what is in `a`.
    const spills = process.platform === "darwin" && run.name === "cp" && source.endsWith("/");
    if (isDirectory) return spills ? [into, onto] : [into];
    // It may be a directory that an earlier command is about to make.
    return kind === undefined && posix.extname(destination) === "" ? [into, onto] : [onto];
  });
}

function copy(run: Invocation): void {
  if (run.has("-l --link -s --symbolic-link") && run.name !== "install") link(run);
  else copiesAll(run, run.has("-r -R -a --recursive --archive"));
}

export function copiesAll(
  run: Invocation,
  recursive: boolean,
  operands = run.operands,
  search?: Search,
): void {
  const keeps = run.has(`-n ${KEEPS_TARGET}`);
  if (recursive && run.has("-L --dereference --copy-links --copy-unsafe-links")) run.unknown("follows links");
  for (const { source, target } of transfers(run, operands)) {
    run.touches("read", source, { recursive, search });
    if (sparesEnvFile(run, run.resolve(target))) continue;
    run.touches("write", target, { recursive, copyOf: run.resolve(source), keeps });
    if (recursive && isCheckout(run, target)) run.unknown("may overwrite any file of a checkout");
  }
}

/** `cp -n .env.example .env` leaves an existing file alone. Another option could override the `-n`. */
function sparesEnvFile(run: Invocation, target: string): boolean {
  const options = run.args.filter((arg) => arg.startsWith("-")).join(" ");
  const spares = run.name === "cp" && /^(-v?nv?|--no-clobber)$/.test(options);
  return spares && isEnvFile(target) && run.workspace.kindOf(target) === "file";
}

function link(run: Invocation): void {
  const operands = run.operands.length === 1 && !run.has("-t") ? [...run.operands, "."] : run.operands;
  const isSymbolic = run.has("-s --symbolic --symbolic-link");
  const isRelative = run.has("-r --relative");
  const isForced = run.has("-f --force") && !run.has(KEEPS_TARGET);
  // `-n` replaces a link to a directory where the link would otherwise be made inside it.
  const [first, last] = operands;
  const replaced =
    run.has("-n -h --no-dereference") && first && last ? [{ source: first, target: last }] : [];
  for (const { source, target } of [...replaced, ...transfers(run, operands)]) {
    const fromLink = isSymbolic && !isRelative && !source.startsWith("/") && !isUnbounded(source);
    const linkTo = run.resolve(fromLink ? `${posix.dirname(target)}/${source}` : source);
    run.touches("write", target, { linkTo, keeps: !isForced });
    // Nothing shows later that a hard link leads elsewhere, so it counts as whatever could be done through it.
    if (!isSymbolic)
      for (const access of ["read", "write"] as const) run.touches(access, source, { keeps: true });
  }
}
