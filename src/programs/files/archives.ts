import { TOKEN } from "../../effects/markers.ts";
import { isWithin } from "../../workspace/paths.ts";
import { notUnderstood } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { isRemotePath } from "../network/address.ts";
import { edits } from "./overwrite.ts";

export const ARCHIVES: ProgramTable = {
  "tar bsdtar": {
    switches:
      "-acjJkmptvxzZ --list --checkpoint --gzip --bzip2 --xz --zstd --exclude-vcs --no-same-owner --numeric-owner --wildcards",
    syntax: "gnu",
    options: {
      "-f --file -C --directory --exclude --strip-components -b --format --owner --group --mtime": "value",
      "-X --exclude-from": "use",
      "-g --listed-incremental --index-file --volno-file": "write",
      "--add-file": "read",
      "--rmt-command": "shell",
      "-I --use-compress-program --to-command -F --info-script --new-volume-script --rsh-command": "shell",
      "--checkpoint-action": (run, action) => run.startsShell(action.replace(/^exec=/, "")),
    },
    does: tar,
  },
  zip: {
    switches: "-jqruvxXy",
    options: { "-P --password -n -t -b": "value", "-O --out": "write", "--unzip-command": "shell" },
    does(run) {
      // `-x` takes every word after it, unless another option or `@` ends the list.
      const tail = run.args.includes("-x") ? run.args.slice(run.args.indexOf("-x") + 1) : [];
      const excluded = tail.some((word) => /^[-@]/.test(word)) ? [] : tail;
      const [archive = "-", ...members] = run.operands.slice(0, run.operands.length - excluded.length);
      edits(run, archive);
      // `-R` looks for its patterns at every depth.
      packs(run, run.has("-R --recurse-patterns") ? ["."] : members, excluded, run.has("-m --move"));
    },
  },
  unzip: {
    switches: "-ajnoq",
    options: { "-d -P": "value" },
    operands: ["read", "text"],
    does(run) {
      if (run.has("-p -c")) printsMembers(run, run.operands.slice(1));
      else if (!run.has("-l -t -v -z -Z")) unpacks(run, run.value("-d") ?? ".");
    },
  },
  zipinfo: { inert: true, operands: ["probe", "text"] },
  "7z 7za 7zr 7zz rar unrar": {
    attached: { "-o -p -x -i -m -t": "value" },
    subcommands: {
      "l t i": { operands: "probe" },
      "x e": { operands: ["read", "text"], does: (run) => unpacks(run, run.value("-o") ?? ".") },
      "a u": {
        operands: [edits, "value"],
        does(run) {
          const members = run.operands.slice(1);
          if (run.has("-i") || members.some((member) => member.startsWith("@")))
            run.unknown("takes its list of files from elsewhere");
          packs(run, members.length > 0 ? members : ["."], [], run.args.includes("-sdel"));
        },
      },
    },
    otherwise: { operands: "mention", does: notUnderstood("changes an archive") },
  },
  "ar jar": { syntax: "raw", does: library },
  "cpio pax": { operands: "mention", does: notUnderstood("packs or unpacks files that it does not name") },
  "gzip pigz": compressor(".gz"),
  "bzip2 pbzip2": compressor(".bz2"),
  "xz lzma": compressor(".xz"),
  zstd: compressor(".zst"),
  lz4: compressor(".lz4"),
  brotli: compressor(".br"),
  "gunzip bunzip2 unxz unzstd unlz4 uncompress": compressor(undefined),
  "zcat gzcat bzcat xzcat zstdcat lz4cat zless zmore": { switches: "-fq", operands: "read" },
};

function tar(run: Invocation): void {
  // In the old style, `tar czf ARCHIVE`, the letters come first and their values follow in order.
  const operands = [...run.operands];
  const letters = run.args[0]?.startsWith("-") ? "" : (operands.shift() ?? "");
  const values = new Map([...letters.replace(/[^fCbX]/g, "")].map((letter) => [letter, operands.shift()]));
  const has = (short: string, long: string): boolean =>
    [...short].some((letter) => letters.includes(letter) || run.has(`-${letter}`)) || run.has(long);
  if (/[IFTPgh]/.test(letters)) run.unknown("has an old-style option that is not followed");

  const archive = values.get("f") ?? run.value("-f --file") ?? "-";
  const directories = [...run.values("-C --directory"), values.get("C")].filter((path) => path !== undefined);
  const directory = directories[0] ?? ".";
  if (directories.length > 1) run.unknown("changes directory more than once");
  if (isRemotePath(archive)) run.reaches("uses an archive on another machine");

  if (has("cruA", "--create --append --update --concatenate --delete")) {
    run.touches("write", archive, { keeps: !has("c", "--create") });
    const members = operands.map((path) => (path.startsWith("/") ? path : `${directory}/${path}`));
    packs(run, members, run.values("--exclude"), run.has("--remove-files"));
  } else if (has("x", "--extract --get")) {
    run.touches("read", archive);
    if (has("O", "--to-stdout")) printsMembers(run, operands);
    else unpacks(run, directory);
  } else run.touches("probe", archive);
}

/** `ar rcs LIBRARY FILE…` and `jar tf ARCHIVE`. Only listing and adding are followed. */
function library(run: Invocation): void {
  const [letters = "", archive = "", ...members] = run.args;
  const isPlain = ![archive, ...members].some((word) => /^[-@]/.test(word));
  if (isPlain && /^-?[tvf]+$/.test(letters)) run.touches("probe", archive);
  else if (isPlain && /^-?[rcqsuvf]+$/.test(letters)) {
    edits(run, archive);
    packs(run, members, [], false);
  } else run.unknown("packs or unpacks files that it does not name");
}

function packs(
  run: Invocation,
  paths: readonly string[],
  exclude: readonly string[],
  removes: boolean,
): void {
  for (const path of paths) {
    run.touches("read", path, { recursive: true, search: { exclude } });
    if (removes) run.touches("delete", path, { recursive: true });
  }
}

function unpacks(run: Invocation, directory: string): void {
  run.touches("write", `${directory}/${TOKEN}`, { recursive: true });
  if (!isWithin(run.resolve(directory), run.workspace.temp)) {
    run.unknown("writes files whose names are only in the archive");
  }
}

/** A member is graded by its name, like a file on disk. */
function printsMembers(run: Invocation, members: readonly string[]): void {
  for (const member of members) run.touches("read", member);
}

/** Replaces each file with its compressed form or, with no `suffix`, the other way round. */
function compressor(suffix: string | undefined): Program {
  return {
    switches: "-efnqv --best --fast --force --ultra",
    options: { "-o --output": "write", "-T --threads": "value" },
    does(run) {
      const recursive = run.has("-r --recursive");
      const isElsewhere = run.has("-c --stdout --to-stdout -t --test -l --list -o --output");
      const expands = suffix === undefined || run.has("-d --decompress --uncompress");
      const keeps = run.has("-k --keep");
      const removes = isElsewhere && run.has("--rm");
      for (const path of run.operands) {
        run.touches("read", path, { recursive });
        if (removes) run.touches("delete", path, { recursive });
        if (isElsewhere) continue;
        const target = expands ? path.replace(/\.\w+$/, "") : path + suffix;
        run.touches("write", recursive ? path : target, {
          recursive,
          keeps: recursive || !run.has("-f --force"),
        });
        if (!keeps) run.touches("move", path, { to: run.resolve(target), recursive });
      }
    },
  };
}
