// grep and its kin. A search reads only the files whose lines it would print.

import { isSecret } from "../../../shared/secrets/paths.ts";
import type { Search } from "../../effects/effects.ts";
import { TOKEN } from "../../effects/markers.ts";
import { isGlob } from "../../workspace/glob.ts";
import { passesListing, printsLines, printsListed, someUnder } from "../files/listings.ts";
import { notUnderstood } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { type Dialect, toRe2 } from "./patterns.ts";

export const SEARCH_OPTIONS = {
  "-e --regexp": "text",
  "-f --file": "read",
  "-A --after-context -B --before-context -C --context -m --max-count": "value",
} as const;

const NAMES_ONLY = "-l --files-with-matches -L --files-without-match --name-only";
const NO_LINES = `${NAMES_ONLY} -c --count --count-matches -q --quiet --silent`;
const CHANGES_LINES = "-o --only-matching -n --line-number -b -H -r --replace --json --vimgrep -A -B -C";

export const SEARCHES: ProgramTable = {
  "grep egrep fgrep rgrep zgrep zegrep bzgrep xzgrep": {
    syntax: "gnu",
    inert: true,
    options: {
      ...SEARCH_OPTIONS,
      "--include --exclude --exclude-dir -d --directories -D --devices --label": "value",
      "--binary-files --group-separator": "value",
      "--exclude-from": "use",
    },
    switches: "--binary",
    does: grep,
  },
  rg: {
    openEnded: true,
    switches:
      "-0abcFhHiIlLnNopPqsSuUvVwxz. --line-number --no-line-number --no-heading --heading --hidden --ignore-case --case-sensitive --smart-case --word-regexp --fixed-strings --pcre2 --multiline --only-matching --count --no-filename --with-filename --no-ignore --no-messages --files --files-with-matches",
    options: {
      ...SEARCH_OPTIONS,
      "-g --glob --iglob -t --type -T --type-not --type-add -d --max-depth -j --threads": "value",
      "-M --max-columns -E --encoding --color --colors --sort --sortr --max-filesize --engine": "value",
      "--maxdepth --type-clear --pre-glob --dfa-size-limit --regex-size-limit --hyperlink-format": "value",
      "--path-separator --context-separator --field-context-separator --field-match-separator": "value",
      "-r --replace": "text",
      "--ignore-file": "use",
      "--pre --hostname-bin": (run, program) => {
        run.unknown("starts another program");
        run.starts([program]);
      },
    },
    does: ripgrep,
  },
  "ast-grep": {
    options: { "-p --pattern -r --rewrite": "text", "-l --lang": "value" },
    operands: "mention",
    does: (run) => run.unfamiliar(),
  },
  "ag ack": {
    openEnded: true,
    options: { "-A -B -C -m -G --ignore --ignore-dir --depth": "value", "--pager": "shell" },
    flags: { "--output --ackrc": notUnderstood("evaluates code") },
    does(run) {
      const { paths, search } = readQuery(run, run.has("-Q --literal") ? "fixed" : "perl");
      searches(run, paths.length > 0 ? paths : ["."], true, { ...search, ignoreCase: true });
    },
  },
};

interface Query {
  readonly paths: readonly string[];
  readonly search: Search;
}

/** Splits the operands into the pattern and the paths, by the options that these programs share. */
export function readQuery(run: Invocation, dialect: Dialect): Query {
  const inOptions = run.has("-e --regexp -f --file");
  const given = inOptions ? run.values("-e --regexp") : run.operands.slice(0, 1);
  if (!inOptions) for (const pattern of given) run.treats(pattern, "text");
  const anyLine = run.has(
    "-v --invert-match -f --file -z --null-data -U --multiline --passthru --passthrough",
  );
  return {
    paths: run.operands.slice(inOptions ? 0 : 1),
    search: {
      patterns: anyLine ? undefined : toRe2(given, dialect),
      ignoreCase: run.has("-i -y --ignore-case -S --smart-case"),
    },
  };
}

export function grepDialect(run: Invocation): Dialect {
  if (run.has("-F --fixed-strings") || run.name === "fgrep") return "fixed";
  if (run.has("-P --perl-regexp")) return "perl";
  return run.has("-E --extended-regexp") || run.name.endsWith("egrep") ? "extended" : "basic";
}

export function searches(
  run: Invocation,
  paths: readonly string[],
  recursive: boolean,
  search: Search,
): void {
  const hidesLines =
    run.has(run.name === "rg" ? NO_LINES.replace(" -L", "") : NO_LINES) && !run.has("--json");
  const access = hidesLines ? "probe" : "read";
  const followsLinks =
    run.has(run.name === "rg" ? "-L --follow" : "-R -S --dereference-recursive --follow") ||
    (run.name === "ag" && run.has("-f"));
  for (const path of paths)
    run.touches(access, path, { recursive, search: { ...search, skipsLinks: !followsLinks } });
}

function grep(run: Invocation): void {
  const { paths, search } = readQuery(run, grepDialect(run));
  const recursive =
    run.has("-r -R --recursive --dereference-recursive") ||
    run.name === "rgrep" ||
    run.value("-d --directories")?.startsWith("rec") === true;
  const roots = paths.length === 0 && recursive ? ["."] : paths;
  const include = run.values("--include");
  // A search does not tell files from directories, and `--exclude-dir=.env` leaves the file of that name in.
  const directories = run.values("--exclude-dir").filter((name) => !isGlob(name) && !isSecret(`/${name}`));
  // A later `--include` overrides an `--exclude`.
  const lastInclude = run.args.findLastIndex((arg) => arg.startsWith("--inc"));
  const isOverridden = run.args.slice(0, lastInclude + 1).some((arg) => /^--exclude(=|$)/.test(arg));
  const exclude = [...(isOverridden ? [] : run.values("--exclude")), ...directories];
  searches(run, roots, recursive, { ...search, exclude, include: include.length > 0 ? include : undefined });

  if (roots.length === 0) filtersInput(run);
  else if (run.has(NAMES_ONLY)) {
    const globsUnder = (root: string): string[] => {
      if (!recursive || run.workspace.kindOf(run.resolve(root)) === "file") return [root];
      return include.length > 0 ? include.map((name) => `${root}/**/${name}`) : [someUnder(run, root)];
    };
    printsLines(run, roots.flatMap(globsUnder));
  }
}

function ripgrep(run: Invocation): void {
  const listsFiles = run.has("--files");
  const { paths, search } = listsFiles
    ? { paths: run.operands, search: {} }
    : readQuery(run, run.has("-F --fixed-strings") && !run.has("--no-fixed-strings") ? "fixed" : "perl");
  if (!listsFiles && paths.length === 0 && run.stdin !== undefined) {
    filtersInput(run);
    return;
  }
  const globs = run.values("-g --glob");
  const include = globs.filter((glob) => !glob.startsWith("!"));
  // A glob that names a file overrides the ignore rules, and a later one overrides an earlier one.
  const isOverridden = include.length > 0 || run.has("--iglob --ignore-file");
  const negated = globs.slice(globs.findLastIndex((glob) => !glob.startsWith("!")) + 1);
  const unrestricted = run.args.filter((arg) => /^-\w*u|^--unrestricted/.test(arg)).join("");
  const skipsIgnored =
    !isOverridden && !unrestricted && !run.args.some((arg) => arg.startsWith("--no-ignore"));
  const roots = paths.length > 0 ? paths : ["."];

  if (listsFiles) for (const root of roots) run.touches("name", root);
  else {
    searches(run, roots, true, {
      ...search,
      include: include.length > 0 && !run.has("--iglob --glob-case-insensitive") ? include : undefined,
      exclude: run.has("--iglob") ? [] : negated.map((glob) => glob.replace(/^!(\*\*\/)?/, "")),
      skipsHidden: !isOverridden && !run.has("-. --hidden -t --type") && !/u.*u/.test(unrestricted),
      skipsIgnored,
    });
  }
  if (!listsFiles && !run.has("-l --files-with-matches --files-without-match")) return;
  if (skipsIgnored) printsListed(run, roots);
  else
    printsLines(
      run,
      roots.map((root) => (run.workspace.kindOf(run.resolve(root)) === "file" ? root : someUnder(run, root))),
    );
}

function filtersInput(run: Invocation): void {
  if (run.has("-q --quiet")) run.prints("");
  else if (run.has("-c --count")) run.prints(`${TOKEN}\n`);
  else if (!run.has(`${CHANGES_LINES} ${NAMES_ONLY}`)) passesListing(run);
}
