// Git commands that change nothing.
import { TOKEN } from "../../effects/markers.ts";
import { printsLines, printsListed } from "../files/listings.ts";
import { INERT, notUnderstood, PRINTS_TOKEN, touchesOperands } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { SEARCH_OPTIONS, searchedPaths, searches } from "../text/search.ts";
import { PATCHES, pathspecs, showsCommits, showsObjects, showsPatch, touchesPathspecs } from "./paths.ts";

const LOG_OPTIONS: Program["options"] = {
  "--output": "write",
  "-S -G --grep --author --committer": "text",
  "-n --max-count --skip --since --until --after --before --date --diff-filter": "value",
};
const SUMMARIES = "--stat --numstat --shortstat --name-only --name-status --summary --quiet -s --no-patch";

const DIFF_SWITCHES = `${SUMMARIES} -pw --patch --cached --staged --check --exit-code --no-ext-diff --no-index --oneline --follow --all --graph`;

const PICKS_COMMITS = /^([^-]|-n?\d*$|--(max-count=\d+|reverse|no-merges|merges|first-parent)$)/;

const NAMES_PATHS: Program = { inert: true, does: (run) => showsObjects(run, "name") };

export const QUERIES: ProgramTable = {
  "diff diff-tree diff-index diff-files range-diff show": {
    options: LOG_OPTIONS,
    switches: DIFF_SWITCHES,
    does: diff,
  },
  "log whatchanged shortlog rev-list": {
    switches: DIFF_SWITCHES,
    options: {
      ...LOG_OPTIONS,
      "-L": (run, range) => run.touches("read", range.replace(/^.*:/s, ""), { fromHistory: true }),
    },
    does(run) {
      showsCommits(run);
      const onlyIds = /^(format:)?%[hH]$/.test(run.value("--format --pretty") ?? "") && run.args.length <= 4;
      const listsIds = run.name === "git rev-list" && run.args.every((arg) => PICKS_COMMITS.test(arg));
      if (onlyIds || listsIds || run.has("--count")) run.prints(`${TOKEN}\n`);
    },
    attached: { "--format --pretty": "text" },
  },
  "blame annotate": {
    options: { "-L --ignore-rev": "value", "--contents -S --ignore-revs-file": "read" },
    does: (run) => showsObjects(run, "read"),
  },
  "cat-file": {
    flags: { "--batch --batch-command": notUnderstood("prints the objects that its input names") },
    does: (run) => showsObjects(run, run.has("-e -s -t") ? "name" : "read"),
  },
  grep: {
    switches: "-ciIlnwEFP",
    options: { ...SEARCH_OPTIONS, "--max-depth --threads": "value" },
    attached: { "-O --open-files-in-pager": "shell" },
    does: grep,
  },
  "ls-tree check-ignore check-attr": NAMES_PATHS,
  status: {
    ...NAMES_PATHS,
    does(run) {
      showsObjects(run, "name");
      if (run.has("-v --verbose")) showsPatch(run);
    },
  },
  "ls-files": {
    ...NAMES_PATHS,
    does(run) {
      showsObjects(run, "name");
      const seesIgnored =
        run.has("-i --ignored") || (run.has("-o --others") && !run.has("--exclude-standard"));
      if (seesIgnored) printsLines(run, ["./**/*"]);
      else printsFiles(run, run.operands);
    },
  },
  "rev-parse": { inert: true, does: revParse },
  "merge-base describe": PRINTS_TOKEN,
  "show-ref show-branch for-each-ref name-rev cherry count-objects check-ref-format check-mailmap": INERT,
  var: { operands: "value", openEnded: false },
  "version patch-id stripspace verify-commit verify-tag verify-pack merge-tree": INERT,
  help: { flags: { "-w --web": (run) => run.reaches("opens a browser") } },
  fsck: { flags: { "--lost-found": notUnderstood("writes into the repository") } },
  "hash-object": { does: (run) => touchesOperands(run, run.has("-w") ? "read" : "probe") },
  "format-patch": {
    options: {
      "-o --output-directory": "value",
      "--output": "write",
      "--signature-file --description-file": "read",
    },
    does(run) {
      showsObjects(run, "read");
      showsPatch(run);
      if (!run.has("--stdout"))
        run.touches("write", `${run.value("-o --output-directory") ?? "."}/${TOKEN}.patch`);
    },
  },
  archive: {
    options: { "-o --output": "write", "--add-file": "read", "--format --prefix": "value" },
    flags: { "--remote --exec": (run) => run.reaches("asks another repository") },
    does(run) {
      showsObjects(run, "read");
      showsPatch(run);
    },
  },
  "difftool mergetool": {
    options: { "-x --extcmd": "shell" },
    does: notUnderstood("starts another program"),
  },
};

function diff(run: Invocation): void {
  const showsBlob = run.operands.some((operand) => /^[^:]*:[^(!^]/.test(operand));
  const access = run.has(SUMMARIES) && !run.has(PATCHES) && !showsBlob ? "name" : "read";
  // With a path outside the repository, it compares files on disk as `--no-index` does.
  const isOnDisk = (path: string): boolean =>
    run.has("--no-index") || run.workspace.repository(run.resolve(path)) === undefined;
  const compared = run.name === "git diff" && run.operands.length === 2 ? pathspecs(run) : [];
  if (compared.length === 2 && compared.some(isOnDisk)) {
    for (const path of compared) run.touches(access, path, { recursive: true });
  } else {
    showsObjects(run, access);
    if (access === "read") showsPatch(run);
  }
  if (run.has("--name-only") && run.name !== "git show") printsListed(run, []);
}

function grep(run: Invocation): void {
  const paths = searchedPaths(run);
  const named = pathspecs(run, paths);
  const roots = named.filter((spec) => !spec.startsWith(":"));
  const seesIgnored =
    run.has("--no-exclude-standard") || (run.has("--no-index") && !run.has("--exclude-standard"));
  const withHistory = paths.length > named.length || run.has("--cached");
  searches(run, roots.length > 0 ? roots : ["."], true, {
    search: { skipsIgnored: !seesIgnored },
    withHistory,
  });
  touchesPathspecs(
    run,
    "read",
    named.filter((spec) => spec.startsWith(":")),
  );
  if (run.has("-l --files-with-matches --name-only") && !seesIgnored) printsFiles(run, named);
}

/** A pathspec's glob matches at any depth, so only plain ones narrow the listing. */
function printsFiles(run: Invocation, specs: readonly string[]): void {
  printsListed(run, specs.some((spec) => /^:|[*?[]/.test(spec)) ? [] : specs);
}

function revParse(run: Invocation): void {
  if (run.has("--show-toplevel")) run.prints(`${run.workspace.repository(run.cwd)?.root ?? run.cwd}\n`);
  else if (run.args.every((arg) => /^(--(short(=\d+)?|verify|abbrev-ref|quiet)|-q|[\w@][^.]*)$/.test(arg))) {
    run.prints(`${TOKEN}\n`);
  }
}
