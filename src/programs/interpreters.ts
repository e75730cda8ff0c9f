// Shells, whose code is followed, and other interpreters, whose code is left to the judge.
import { UNKNOWN } from "../effects/markers.ts";
import { STANDARD_INPUT } from "../effects/recorder.ts";
import { setsPhpOption } from "./development/others.ts";
import { notUnderstood, reaches, touchesOperands } from "./language/entries.ts";
import type { Invocation, Program, ProgramTable } from "./language/program.ts";
import { loads, worksHere } from "./language/tools.ts";

const PRELOADS = (run: Invocation, path: string): void => run.runsFile(path, "other");

/** `inline` are the options that take code; `about` those that only print a version or help. */
function interpreter(inline: string, about: string, rest: Program = {}): Program {
  return {
    optionsFirst: true,
    openEnded: true,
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
    switches: "-celnuvx --norc --noprofile --login",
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
  "json.tool": { openEnded: true, options: { "--indent": "value" }, operands: ["read", "write"] },
  "py_compile compileall tabnanny": { switches: "-fq", operands: "mention" },
  pydoc: { runsProjectCode: true, operands: loads },
  "http.server SimpleHTTPServer smtpd smtplib ftplib pyftpdlib uploadserver ensurepip":
    reaches("uses the network"),
  "timeit pdb cProfile profile runpy pickle zipfile tarfile zipapp webbrowser": {
    operands: "mention",
    does: notUnderstood("is a Python module that runs code or writes files"),
  },
  "node nodejs tsx ts-node": interpreter("-e --eval", "-v --version -h --help", {
    options: {
      "-r --require --import --loader --experimental-loader --test-reporter --test-global-setup": (
        run,
        name,
      ) => {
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
    // `-c` only checks the syntax.
    does: (run) =>
      /^-w?cw?$/.test(run.args[0] ?? "") && run.args.length === 2
        ? run.touches("use", run.args[1] ?? "")
        : runsScript(run),
  }),
  php: interpreter("-r -R -B -E", "-v --version -m", {
    options: {
      "-d": setsPhpOption,
      "-c": notUnderstood("takes settings that may load code"),
      "-t": "value",
      "-f": PRELOADS,
      "-S": (run) => run.reaches("serves files to the network"),
    },
    does(run) {
      if (run.has("-l")) touchesOperands(run, "use");
      else if (run.has("-i")) run.reaches("prints the environment");
      // Laravel's command line and the project's tools are programs in their own right.
      else if (/^(artisan|(\.\/)?vendor\/bin\/[\w-]+)$/.test(run.operands[0] ?? ""))
        run.delegates(run.operands);
      else runsScript(run);
    },
  }),
  "lua luajit Rscript R julia groovy elixir irb jshell": interpreter("-e --eval", "-v --version"),
  osascript: {
    options: { "-l": "value", "-e": (run, code) => run.runsCode(code) },
    does(run) {
      if (/with administrator privileges/i.test(`${run.args} ${run.stdin}`)) run.raise("gains-privileges");
      if (!run.has("-e")) runsScript(run);
    },
  },
  java: {
    syntax: "words",
    optionsFirst: true,
    options: { "-cp -classpath --class-path -p --module-path": "mention" },
    does: (run) => /^--?(version|help)$/.test(run.args.join()) || runsScript(run),
  },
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
  const errexit = run.has("-e") && start === 0;
  if (run.has("-c --command")) {
    run.wrapsShell(first ?? UNKNOWN, { args: rest.slice(1), errexit });
    if (run.startedOutput === "") run.prints("");
  } else if (run.args[0] === "-n" && run.operands.length === run.args.length - 1)
    run.touches("use", first ?? "");
  else if (first !== undefined && !STANDARD_INPUT.test(first) && !run.has("-s")) {
    run.runsFile(first, "shell", { args: rest, errexit });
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
  if (local !== undefined) runsScript(run, [local, ...args]);
  else if (name === "build") run.delegates(["pyproject-build", ...args]);
  else if (!/^(site|sysconfig|platform)$/.test(name)) run.delegates([name, ...args]);
}

function node(run: Invocation): void {
  const task = run.value("--run");
  if (run.has("-p --print")) run.runsCode(run.operands[0] ?? run.stdin ?? UNKNOWN);
  else if (task !== undefined) run.delegates(["npm", "run", task, "--", ...run.operands]);
  else if (run.has("-c --check")) run.touches("use", run.operands[0] ?? "");
  else if (run.has("--test")) {
    worksHere(run);
    for (const path of run.operands) loads(run, path);
  } else runsScript(run);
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
  for (const arg of args) if (!arg.startsWith("-")) run.touches(access, arg, { keeps: true });
}
