// grep and its kin. Whatever they look for, a secret file's lines are taken out of the result.

import type { FileDetails } from "../../effects/effects.ts";
import { isPlainPath, NUMBERED, TOKEN } from "../../effects/markers.ts";
import { passesListing, printsLines, printsListed, someUnder } from "../files/listings.ts";
import { notUnderstood } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";

export const SEARCH_OPTIONS = {
  "-e --regexp": "text",
  "-f --file": "read",
  "-A --after-context -B --before-context -C --context -m --max-count": "value",
} as const;

const NAMES_ONLY = "-l --files-with-matches -L --files-without-match --name-only";
const NO_LINES = `${NAMES_ONLY} -c --count --count-matches -q --quiet --silent`;
/** With these, a line is not printed whole, or not in a form that can be traced to its file. */
const ALTERS_LINES = `-o --only-matching --replace --json --null-data --no-filename --heading --pretty --full-name
  --field-match-separator --field-context-separator --path-separator --max-columns-preview`;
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
      const paths = searchedPaths(run);
      searches(run, paths.length > 0 ? paths : ["."], true);
    },
  },
};

/** The operands that are not the pattern, by the options that these programs share. */
export function searchedPaths(run: Invocation): readonly string[] {
  if (run.has("-e --regexp -f --file")) return run.operands;
  for (const pattern of run.operands.slice(0, 1)) run.treats(pattern, "text");
  return run.operands.slice(1);
}

export function searches(
  run: Invocation,
  paths: readonly string[],
  recursive: boolean,
  { search, withHistory }: Pick<FileDetails, "search" | "withHistory"> = {},
): void {
  const hidesLines =
    run.has(run.name === "rg" ? NO_LINES.replace(" -L", "") : NO_LINES) && !run.has("--json");
  const access = hidesLines ? "probe" : "read";
  const followsLinks =
    run.has(run.name === "rg" ? "-L --follow" : "-R -S --dereference-recursive --follow") ||
    (run.name === "ag" && run.has("-f"));
  const output =
    run.has(ALTERS_LINES) || run.has(run.name === "rg" ? "-r -I -p" : "-z -h") ? "altered" : "lines";
  for (const path of paths)
    run.touches(access, path, {
      recursive,
      withHistory,
      search: { output, skipsLinks: !followsLinks, ...search },
    });
}

function grep(run: Invocation): void {
  const paths = searchedPaths(run);
  const recursive =
    run.has("-r -R --recursive --dereference-recursive") ||
    run.name === "rgrep" ||
    run.value("-d --directories")?.startsWith("rec") === true;
  const roots = paths.length === 0 && recursive ? ["."] : paths;
  // Once an `--exclude` comes first, grep also opens the files that no option names.
  const isNarrowed = run.args.find((arg) => /^--(inc|exclude(=|$|-f))/.test(arg))?.startsWith("--inc");
  const include = isNarrowed ? run.values("--include") : [];
  searches(run, roots, recursive, { search: { include } });

  if (roots.length === 0) filtersInput(run);
  else if (run.has(NAMES_ONLY)) {
    const globsUnder = (root: string): string[] => {
      if (!recursive || run.workspace.kindOf(run.resolve(root)) === "file") return [root];
      return include.length > 0 ? include.map((name) => `${root}/**/${name}`) : [someUnder(run, root)];
    };
    printsLines(run, roots.flatMap(globsUnder));
  } else if (roots.length === 1 && !recursive) printsNumbers(run, roots.join());
}

/** With one file, no name stands before a count or a line's number. */
function printsNumbers(run: Invocation, file: string): void {
  const options = run.args.filter((word) => word.startsWith("-"));
  if (!isPlainPath(file) || !options.every((word) => /^-([cEFinvw]+|m\d+)$/.test(word))) return;
  if (run.has("-c")) run.prints(`${TOKEN}\n`);
  else if (run.has("-n")) run.prints(NUMBERED);
}

function ripgrep(run: Invocation): void {
  const listsFiles = run.has("--files");
  const paths = listsFiles ? run.operands : searchedPaths(run);
  if (!listsFiles && paths.length === 0 && run.stdin !== undefined) {
    filtersInput(run);
    return;
  }
  const globs = run.values("-g --glob --iglob").filter((glob) => !glob.startsWith("!"));
  // A glob that names a file overrides the ignore rules.
  const skipsIgnored =
    globs.length === 0 && !run.args.some((arg) => /^-\w*u|^--(unrestricted|no-ignore|ignore-file)/.test(arg));
  const skipsHidden = skipsIgnored && !run.has("-. --hidden -t --type");
  const roots = paths.length > 0 ? paths : ["."];

  if (listsFiles) for (const root of roots) run.touches("name", root);
  else
    searches(run, roots, true, {
      search: { include: run.has("-t --type") ? [] : globs, skipsIgnored, skipsHidden },
    });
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
