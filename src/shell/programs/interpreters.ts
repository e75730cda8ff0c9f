// Shells, whose code is followed, and other interpreters, whose code is left to the judge.
import { UNKNOWN } from "../markers.ts";
import type { Invocation, Program, ProgramTable } from "../program.ts";
import { notUnderstood, reaches } from "./entries.ts";

const STANDARD_INPUT = /^(-|\/dev\/stdin|\/dev\/fd\/0)$/;
const PRELOADS = (run: Invocation, path: string): void => run.runsFile(path, "other");

/** `inline` are the options that take code; `about` those that only print a version or help. */
function interpreter(inline: string, about: string, rest: Program = {}): Program {
  return {
    optionsFirst: true,
    ...rest,
    options: { ...rest.options, [inline]: (run, code) => run.runsCode(code) },
    does(run) {
      if (run.has(inline)) handsOver(run, run.operands);
      else if (!(run.args.length === 1 && run.has(about))) (rest.does ?? runsScript)(run);
    },
  };
}

export const INTERPRETERS: ProgramTable = {
  "sh bash dash ash zsh ksh mksh rbash": {
    optionsFirst: true,
    options: { "-o -O": "value", "--rcfile --init-file": (run, path) => run.runsFile(path, "shell") },
    does: shell,
  },
  "fish csh tcsh nu xonsh elvish": {
    optionsFirst: true,
    does(run) {
      if (run.args.length === 1 && run.has("--version")) return;
      run.unknown("is a shell with a syntax of its own");
      shell(run);
    },
  },
  // `-c` and `-m` end its options.
  "python py pypy ipython": { syntax: "raw", does: python },
  "json.tool": { options: { "--indent": "value" }, operands: ["read", "write"] },
  "py_compile compileall tabnanny": { operands: "use" },
  "http.server SimpleHTTPServer smtpd smtplib ftplib": reaches("uses the network"),
  "timeit pdb cProfile profile runpy doctest pickle zipfile tarfile zipapp webbrowser": {
    operands: "mention",
    does: notUnderstood("is a Python module that runs code or writes files"),
  },
  "node nodejs tsx ts-node": interpreter("-e --eval", "-v --version -h --help", {
    options: {
      "-r --require --import --loader --experimental-loader --test-reporter": (run, name) => {
        if (!/^(tsx|ts-node|spec|tap|dot|junit|lcov)(\/[\w-]+)?$/.test(name)) PRELOADS(run, name);
      },
      "--env-file --env-file-if-exists": "use",
      "--test-reporter-destination": "write",
      "--test-name-pattern": "text",
      "--input-type -C --conditions --tsconfig --project --run": "value",
    },
    flags: { "--inspect --inspect-brk --inspect-wait": (run) => run.reaches("opens a debugging port") },
    does: node,
  }),
  perl: interpreter("-e -E", "-v -V --version", { attached: { "-i -I -M -m -F -x -d": "value" } }),
  ruby: interpreter("-e", "-v --version", {
    options: { "-I -r": "value", "-C": "cwd" },
    attached: { "-i -F": "value" },
  }),
  php: interpreter("-r -R -B -E", "-v --version -m", {
    options: {
      "-d -c -t": "value",
      "-f": PRELOADS,
      "-S": (run) => run.reaches("serves files to the network"),
    },
    does(run) {
      if (run.args[0] === "-l" && !run.has("-d -c"))
        for (const path of run.operands) run.touches("use", path);
      // Laravel's command line is a program in its own right.
      else if (run.args[0] === "artisan") run.delegates(run.args);
      else runsScript(run);
    },
  }),
  "lua luajit Rscript R julia groovy elixir osascript": interpreter("-e --eval", "-v --version"),
  "tclsh wish expect guile": interpreter("-c", "-v --version"),
};

function shell(run: Invocation): void {
  // `+x` and `+o NAME` switch options off.
  const start = run.operands.findIndex(
    (word, index) => !/^\+/.test(word) && !/^\+[oO]$/.test(run.operands[index - 1] ?? ""),
  );
  if (start > 0) run.unknown("has options that are not followed");
  const [first, ...rest] = start < 0 ? [] : run.operands.slice(start);
  if (run.args.length === 1 && run.has("--version --help")) return;
  if (run.has("-c --command")) run.wrapsShell(first ?? UNKNOWN, { args: rest.slice(1) });
  else if (run.args[0] === "-n" && run.operands.length === run.args.length - 1)
    run.touches("use", first ?? "");
  else if (first !== undefined && !STANDARD_INPUT.test(first) && !run.has("-s")) {
    run.runsFile(first, "shell", { args: rest });
  } else run.wrapsShell(run.stdin ?? UNKNOWN, { args: run.has("-s") ? run.operands : rest, stdin: "" });
}

function python(run: Invocation): void {
  if (run.args.length === 1 && /^(-VV?|--version|-h|--help)$/.test(run.args[0] ?? "")) return;
  const words = [...run.args];
  while (/^-./.test(words[0] ?? "")) {
    const [, letter, attached] = /^-[a-zA-Z]*?([cmWX])(.*)$/s.exec(words.shift() ?? "") ?? [];
    if (letter === undefined) continue;
    const value = attached || (words.shift() ?? "");
    if (letter === "m") runsModule(run, value, words);
    if (letter === "c") {
      run.runsCode(value);
      handsOver(run, words);
    }
    if (letter === "m" || letter === "c") return;
  }
  // Django's command line is a program in its own right.
  if (/^(\.\/)?manage\.py$/.test(words[0] ?? "")) run.delegates(["manage.py", ...words.slice(1)]);
  else runsScript(run, words);
}

/** A module in the current directory comes before an installed one. */
function runsModule(run: Invocation, name: string, args: readonly string[]): void {
  const path = name.replaceAll(".", "/");
  const local = [`${path}.py`, `${path}/__main__.py`].find((file) => run.workspace.kindOf(run.resolve(file)));
  if (local === undefined) run.delegates([name, ...args]);
  else runsScript(run, [local, ...args]);
}

function node(run: Invocation): void {
  const task = run.value("--run");
  if (run.has("-p --print")) run.runsCode(run.operands[0] ?? run.stdin ?? UNKNOWN);
  else if (task !== undefined) run.delegates(["npm", "run", task, "--", ...run.operands]);
  else if (run.has("-c --check")) run.touches("use", run.operands[0] ?? "");
  else if (run.has("--test")) for (const path of run.operands) run.touches("mention", path);
  else runsScript(run);
}

function runsScript(run: Invocation, words = run.operands): void {
  const [script = "-", ...args] = words;
  if (STANDARD_INPUT.test(script)) run.runsCode(run.stdin ?? UNKNOWN);
  else run.runsFile(script, "other");
  handsOver(run, args);
}

/** Perl and Ruby print their files under `-n` or `-p`, and rewrite them under `-i`. */
function handsOver(run: Invocation, args: readonly string[]): void {
  const loops = /^(perl|ruby)/.test(run.name) && run.has("-n -p");
  const access = loops ? (run.has("-i") ? "write" : "read") : "mention";
  for (const arg of args) if (!arg.startsWith("-")) run.touches(access, arg);
}
