// Programs whose job is to start another command.

import { UNKNOWN } from "../effects/markers.ts";
import { edits } from "./files/overwrite.ts";
import { describesItself, notUnderstood, raising, reaching } from "./language/entries.ts";
import type { Invocation, Program, ProgramTable } from "./language/program.ts";
import { BATCHERS } from "./xargs.ts";

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const gainsPrivileges = raising("gains-privileges");
const CHANGES_SURROUNDINGS = reaching("runs a command in changed surroundings");
const CHANGES_PROCESS = reaching("changes another process");

/** Runs its operands as a command, after `skipped` of its own. */
function wrapper(options: Program["options"] = {}, skipped = 0, flags: Program["flags"] = {}): Program {
  return { optionsFirst: true, options, flags, does: (run) => wrapsRest(run, run.operands.slice(skipped)) };
}

/** A wrapper that has an effect of its own. */
function wrapperThat(
  effect: (run: Invocation) => void,
  options: Program["options"] = {},
  skipped = 0,
): Program {
  return {
    optionsFirst: true,
    options,
    does(run) {
      effect(run);
      const command = run.operands.slice(skipped);
      const start = command.findIndex((word) => !ASSIGNMENT.test(word));
      if (start >= 0) run.starts(command.slice(start), { env: command.slice(0, start), stdin: run.stdin });
      else if (run.stdin !== undefined && run.has("-s -i --shell --login")) run.startsShell(run.stdin);
    },
  };
}

export const WRAPPERS: ProgramTable = {
  env: {
    switches: "-i --ignore-environment",
    syntax: "gnu",
    optionsFirst: true,
    options: {
      "-u --unset -S --split-string -a --argv0": "value",
      "-C --chdir": "cwd",
      "-P": notUnderstood("looks for the program elsewhere"),
    },
    does: env,
  },
  command: {
    switches: "-p",
    operands: "value",
    optionsFirst: true,
    does(run) {
      if (!run.has("-v -V")) wrapsRest(run, run.operands);
    },
  },
  "builtin nohup unbuffer chronic noglob nocorrect shx": wrapper(),
  ifne: { ...wrapper(), switches: "-n" },
  "busybox toybox": wrapper({}, 0, { "--install": reaching("installs links to itself") }),
  "cross-env": { optionsFirst: true, does: env },
  valgrind: wrapper({ "--log-file --xml-file": "write" }),
  numactl: wrapper({ "-N -m -C -i -p": "value" }),
  prlimit: wrapper({}, 0, { "-p --pid": CHANGES_PROCESS }),
  setsid: wrapperThat(reaching("leaves a process running after the call")),
  xcrun: wrapper({ "--sdk --toolchain": "value" }),
  dotenv: wrapperThat(reaching("hands a command the secrets in a file"), { "-e -f": "use", "-v": "value" }),
  sshpass: wrapperThat(reaching("logs in with a password"), { "-p -P -d": "value", "-f": "use" }),
  // It shortens what other programs print. Its remaining commands take other arguments than their namesakes.
  rtk: {
    syntax: "raw",
    does(run) {
      const [name = "", ...rest] = run.args;
      if (name === "proxy" && /^\w\S*$/.test(rest[0] ?? "")) run.wraps(rest);
      else if (/^(git|gh|cargo|go|pytest|ruff|tsc|docker|kubectl|curl|ls)$/.test(name)) run.wraps(run.args);
      else run.unfamiliar();
    },
  },
  direnv: {
    subcommands: {
      "status version help": {},
      exec: wrapperThat(reaching("runs the code in .envrc"), {}, 1),
    },
    otherwise: { does: reaching("trusts, runs or prints what .envrc sets") },
  },
  exec: wrapper({ "-a": "value" }),
  time: { ...wrapper({ "-f --format": "value", "-o --output": "write" }), switches: "-hlpv" },
  timeout: {
    ...wrapper({ "-s --signal -k --kill-after": "value" }, 1),
    syntax: "gnu",
    switches: "-v --foreground --preserve-status",
  },
  nice: { ...wrapper({ "-n --adjustment": "value" }), syntax: "gnu" },
  stdbuf: { ...wrapper({ "-i --input -o --output -e --error": "value" }), syntax: "gnu" },
  ionice: wrapper({ "-c --class -n --classdata": "value" }, 0, { "-p --pid -P -u": CHANGES_PROCESS }),
  "taskset chrt": wrapper({}, 1, { "-p --pid": CHANGES_PROCESS }),
  arch: { ...wrapper({ "-arch -d": "value", "-e": notUnderstood("sets a variable") }), syntax: "words" },
  caffeinate: { ...wrapper({ "-t -w": "value" }), switches: "-dimsu" },
  "xvfb-run": {
    ...wrapper({
      "-n --server-num -s --server-args": "value",
      "-e --error-file -f --auth-file": "write",
    }),
    switches: "-a --auto-servernum",
  },
  flock: {
    switches: "-nsux --nonblock",
    optionsFirst: true,
    options: { "-w --wait --timeout -E --conflict-exit-code": "value" },
    does(run) {
      const [lock = "", ...command] = run.operands;
      if (!/^\d+$/.test(lock)) edits(run, lock);
      if (command[0] === "-c" || command[0] === "--command") run.wrapsShell(command[1] ?? "");
      else wrapsRest(run, command);
    },
  },
  watch: {
    switches: "-bcdegt",
    optionsFirst: true,
    options: { "-n --interval -q --equexit": "value" },
    does: (run) =>
      run.has("-x --exec") ? wrapsRest(run, run.operands) : run.wrapsShell(run.operands.join(" ")),
  },
  script: {
    switches: "-aefq",
    optionsFirst: true,
    options: { "-c --command": "shell", "-O --log-out -I --log-in -B --log-io -T --log-timing": "write" },
    does(run) {
      const [log = "typescript", ...command] = run.operands;
      run.touches("write", log);
      if (command[0] === "-c") run.startsShell(command[1] ?? "");
      else if (command.length > 0) run.starts(command);
      else if (!run.has("-c --command")) run.wrapsShell(run.stdin ?? UNKNOWN);
    },
  },
  hyperfine: {
    openEnded: true,
    options: {
      "-w --warmup -r --runs -m --min-runs -M --max-runs -n --command-name -u --time-unit --style": "value",
      "-p --prepare -s --setup -c --cleanup --conclude -S --shell --reference": "shell",
      "--export-json --export-csv --export-markdown --output": "write",
      "--input": "read",
    },
    flags: { "-L --parameter-list -P --parameter-scan": notUnderstood("fills in its commands") },
    operands: "shell",
  },
  ...BATCHERS,
  "entr watchexec": wrapperThat(notUnderstood("runs a command whenever files change"), { "-w -e": "value" }),
  "strace ltrace dtruss": wrapperThat(reaching("can see inside processes"), {
    "-e -p -s -u -E -P": "value",
    "-o": "write",
  }),
  chroot: wrapperThat(gainsPrivileges, { "--userspec --groups": "value" }, 1),
  "unshare firejail bwrap sandbox-exec fakeroot proxychains proxychains4 torsocks":
    wrapperThat(CHANGES_SURROUNDINGS),
  "systemd-run": wrapperThat((run) => (run.has("--user") ? CHANGES_SURROUNDINGS : gainsPrivileges)(run)),
  "nsenter setpriv capsh": wrapperThat(gainsPrivileges, { "-t --target": "value" }),
  "sudo sudo-rs doas pkexec run0 gosu su-exec gsudo pfexec dzdo pbrun please gksudo gksu kdesu kdesudo":
    wrapperThat(gainsPrivileges, {
      "-u --user -g --group -p --prompt -C --close-from -r --role -t --type -T -U": "value",
      "-D --chdir": "cwd",
    }),
  sudoedit: { operands: "write", does: gainsPrivileges },
  "su runuser newgrp ksu sux": {
    options: { "-c --command": "shell", "-s --shell -u": "value" },
    does: gainsPrivileges,
  },
  // It is also the short name of ast-grep. The other `sg` takes a group first.
  sg: {
    syntax: "raw",
    does: (run) =>
      run.delegates([
        /^(--?\w|(run|scan|test)$)/.test(run.args[0] ?? "") ? "ast-grep" : "newgrp",
        ...run.args,
      ]),
  },
};

function wrapsRest(run: Invocation, command: readonly string[]): void {
  if (command.length > 0) run.wraps(command);
}

function env(run: Invocation): void {
  if (describesItself(run)) return;
  const words = run.operands.filter((word, index) => index > 0 || word !== "-");
  const split = run.value("-S --split-string");
  const start = words.findIndex((word) => !word.includes("="));
  if (split !== undefined) {
    run.unknown("splits a command by its own rules");
    run.startsShell([split, ...words].join(" "));
  } else if (start < 0) run.reaches("prints the environment");
  else run.wraps(words.slice(start), { env: words.slice(0, start) });
}
