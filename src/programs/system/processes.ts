// Processes, the environment, and terminals that run on by themselves.

import { isPublicVariable } from "../../../shared/secrets/words.ts";
import { JOB } from "../../effects/markers.ts";
import { INERT, reaches, reachesWith } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";

const SIGNALS = "signals other processes";
const PRINTS_ENVIRONMENT = "prints the environment";
const TMUX_QUERY =
  /^(ls|list-(sessions|windows|panes|clients)|ls[pwc]|has(-session)?|display(-message)?|show(-options)?|info)$/;

export const PROCESSES: ProgramTable = {
  kill: {
    syntax: "raw",
    does(run) {
      const [first = "", ...targets] = run.args;
      const onlyAsks =
        /^-[lL0]$/.test(first) && targets.every((target) => /^[\w\uFDD2\uFDD4]+$/.test(target));
      // `%1` is a job that this shell started.
      const isOwn = (target: string): boolean => target === JOB || /^%[\w%+-]*$/.test(target);
      const ownJobs = targets.every(isOwn) && (isOwn(first) || /^-[A-Z\d]+$/.test(first));
      if (!onlyAsks && !ownJobs) run.reaches(SIGNALS);
    },
  },
  "pkill killall killall5 skill xkill fkill kill-port renice": reaches(SIGNALS, { operands: "value" }),
  "fg bg": INERT,
  disown: reaches("leaves a process running after the shell has ended"),
  fuser: { switches: "-mnuv", operands: "name" },
  ps: reachesWith("-E", PRINTS_ENVIRONMENT, {
    openEnded: true,
    options: { "-o -O --format -p --pid --ppid -C -u -U --user --sort -t -g -G": "value" },
    does(run) {
      // BSD-style letters come without a dash, and `e` among them adds each process's environment.
      const showsEnvironment = run.operands.some((word) => /^[a-zA-Z]+$/.test(word) && word.includes("e"));
      if (showsEnvironment || run.args.some((arg) => /\benv/.test(arg))) run.reaches(PRINTS_ENVIRONMENT);
    },
  }),
  printenv: {
    does(run) {
      const isPlain = run.operands.length > 0 && run.operands.every(isPublicVariable);
      if (!isPlain) run.reaches(PRINTS_ENVIRONMENT);
    },
  },
  "pgrep pidwait": {
    ...reachesWith("--signal", SIGNALS),
    openEnded: true,
    switches: "-afilnox",
    operands: "text",
  },
  "pidof pstree top htop btop lsof pmap pwdx uptime free vmstat iostat mpstat vm_stat w who users last groups":
    INERT,
  "gcore dtrace bpftrace perf": reaches("can see inside processes and run commands"),
  tmux: {
    optionsFirst: true,
    options: { "-L -S": "value", "-c": "shell", "-f": (run) => run.unknown("runs a file of commands") },
    does: tmux,
  },
  "screen zellij byobu": {
    does(run) {
      if (!/^(-ls|-list|ls|list-sessions|-v|--version)$/.test(run.args.join(" ")))
        run.reaches("controls other terminals");
      if (run.args.includes("stuff")) run.startsShell(run.args.at(-1)?.replace(/\\[nr]|\^M/g, "\n") ?? "");
    },
  },
};

function tmux(run: Invocation): void {
  if (run.args.join(" ") === "-V") return;
  const [verb = "", ...words] = run.operands;
  // A word that ends in `;` starts another command, `#(…)` in a format runs one, `#{NAME}` prints a variable
  // of the environment, and `-I` writes to a pane.
  if (TMUX_QUERY.test(verb) && !words.some((word) => /;$|#\(|[{:,][A-Z]|^-\w*I/.test(word))) return;
  run.reaches("controls other terminals");
  const text = words.filter(
    (word, index) => !/^-\w+$/.test(word) && !/^-\w*[tsncexyF]$/.test(words[index - 1] ?? ""),
  );
  if (/^send(-keys)?$/.test(verb)) {
    run.startsShell(text.map((word) => (/^(Enter|C-[a-z])$/.test(word) ? "\n" : word)).join(" "));
  } else if (/^(new|split|respawn|run)/.test(verb) && text.length > 0) {
    if (text.length === 1) run.startsShell(text[0] ?? "");
    else run.starts(text);
  }
}
