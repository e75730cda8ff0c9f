// Programs whose job is to start another command.
import { isLiteral, obscure, TOKEN, UNKNOWN } from "../markers.ts";
import type { Invocation, Program, ProgramTable } from "../program.ts";
import { notUnderstood, reaching } from "./entries.ts";

/** Past this many runs of `xargs`, its input is treated as unknown. */
const MOST_RUNS = 32;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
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

function gainsPrivileges(run: Invocation): void {
  run.hazard("gains-privileges");
}

export const WRAPPERS: ProgramTable = {
  env: {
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
    optionsFirst: true,
    does(run) {
      if (!run.has("-v -V")) wrapsRest(run, run.operands);
    },
  },
  "builtin nohup setsid busybox toybox unbuffer chronic noglob nocorrect": wrapper(),
  exec: wrapper({ "-a": "value" }),
  time: wrapper({ "-f --format": "value", "-o --output": "write" }),
  timeout: { ...wrapper({ "-s --signal -k --kill-after": "value" }, 1), syntax: "gnu" },
  nice: { ...wrapper({ "-n --adjustment": "value" }), syntax: "gnu" },
  stdbuf: { ...wrapper({ "-i --input -o --output -e --error": "value" }), syntax: "gnu" },
  ionice: wrapper({ "-c --class -n --classdata": "value" }, 0, { "-p --pid -P -u": CHANGES_PROCESS }),
  "taskset chrt": wrapper({}, 1, { "-p --pid": CHANGES_PROCESS }),
  caffeinate: wrapper({ "-t -w": "value" }),
  "xvfb-run": wrapper({
    "-n --server-num -s --server-args": "value",
    "-e --error-file -f --auth-file": "write",
  }),
  flock: {
    optionsFirst: true,
    options: { "-w --wait --timeout -E --conflict-exit-code": "value" },
    does(run) {
      const [lock = "", ...command] = run.operands;
      if (!/^\d+$/.test(lock)) run.touches("write", lock);
      if (command[0] === "-c" || command[0] === "--command") run.wrapsShell(command[1] ?? "");
      else wrapsRest(run, command);
    },
  },
  watch: {
    optionsFirst: true,
    options: { "-n --interval -q --equexit": "value" },
    does: (run) =>
      run.has("-x --exec") ? wrapsRest(run, run.operands) : run.wrapsShell(run.operands.join(" ")),
  },
  script: {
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
    options: {
      "-w --warmup -r --runs -m --min-runs -M --max-runs -n --command-name -u --time-unit --style": "value",
      "-p --prepare -s --setup -c --cleanup --conclude -S --shell --reference": "shell",
      "--export-json --export-csv --export-markdown --output": "write",
    },
    flags: { "-L --parameter-list -P --parameter-scan": notUnderstood("fills in its commands") },
    operands: "shell",
  },
  xargs: {
    syntax: "gnu",
    optionsFirst: true,
    options: {
      "-I -J -n --max-args -L -P --max-procs -s --max-chars -d --delimiter -E -R -S": "value",
      "-a --arg-file": "read",
    },
    attached: { "-i --replace -l -e": "value" },
    does: xargs,
  },
  parallel: { optionsFirst: true, options: { "-j --jobs -P -n -N -S --sshlogin": "value" }, does: parallel },
  "entr watchexec": wrapperThat(notUnderstood("runs a command whenever files change"), { "-w -e": "value" }),
  "strace ltrace dtruss": wrapperThat(reaching("can see inside processes"), {
    "-e -p -s -u -E -P": "value",
    "-o": "write",
  }),
  chroot: wrapperThat(gainsPrivileges, { "--userspec --groups": "value" }, 1),
  "unshare nsenter setpriv firejail bwrap systemd-run sandbox-exec fakeroot proxychains proxychains4 torsocks":
    wrapperThat(reaching("runs a command in changed surroundings"), { "-t --target": "value" }),
  "sudo sudo-rs doas pkexec run0 gosu su-exec gsudo": {
    ...wrapperThat(gainsPrivileges, {
      "-u --user -g --group -p --prompt -C --close-from -r --role -t --type -T -U": "value",
      "-D --chdir": "cwd",
    }),
  },
  sudoedit: { operands: "write", does: gainsPrivileges },
  "su runuser sg newgrp": {
    options: { "-c --command": "shell", "-s --shell -u": "value" },
    does: gainsPrivileges,
  },
};

function wrapsRest(run: Invocation, command: readonly string[]): void {
  if (command.length > 0) run.wraps(command);
}

function env(run: Invocation): void {
  const words = run.operands.filter((word, index) => index > 0 || word !== "-");
  const split = run.value("-S --split-string");
  const start = words.findIndex((word) => !word.includes("="));
  if (split !== undefined) {
    run.unknown("splits a command by its own rules");
    run.startsShell([split, ...words].join(" "));
  } else if (start < 0) run.reaches("prints the environment");
  else run.wraps(words.slice(start), { env: words.slice(0, start) });
}

function xargs(run: Invocation): void {
  const command = run.operands.length > 0 ? run.operands : ["echo"];
  const slot = run.value("-I -J -i --replace") || (run.has("-i --replace") ? "{}" : undefined);
  const items = readItems(run, slot !== undefined);
  const size = slot === undefined ? Number(run.value("-n --max-args")) || items.length : 1;
  const batches: string[][] = [];
  for (let start = 0; start < items.length; start += size) batches.push(items.slice(start, start + size));
  if (batches.length === 0) batches.push([]);

  for (const batch of batches.length > MOST_RUNS ? [[obscure(items.join(""))]] : batches) {
    const filled = slot === undefined ? [...command, ...batch] : fill(command, slot, batch[0] ?? "");
    run.wraps(filled, { stdin: "" });
  }
}

function readItems(run: Invocation, wholeLines: boolean): string[] {
  const input = run.has("-a --arg-file") ? UNKNOWN : (run.stdin ?? UNKNOWN);
  const splitsPlainly = run.has("-0 --null") || !/["'\\]/.test(input);
  const delimiter = run.value("-d --delimiter");
  if (!splitsPlainly || !/^(\\n|\n)$/.test(delimiter ?? "\n")) return [obscure(input)];
  const keepsSpaces = wholeLines || delimiter !== undefined || run.has("-0 --null");
  const items = input.split(keepsSpaces ? /[\0\n]/ : /\s+/).filter((item) => item !== "");
  // Batches of lines are not followed.
  return run.has("-L -l") && items.length > 1 && isLiteral(input) ? [...items, UNKNOWN] : items;
}

function fill(command: readonly string[], slot: string, item: string): string[] {
  return command.map((word) => word.replaceAll(slot, () => item));
}

/** Its options and placeholders are too many to follow, but what it plainly runs is still checked. */
function parallel(run: Invocation): void {
  run.unknown("builds its commands at run time");
  const end = run.operands.findIndex((word) => word.startsWith(":::"));
  const command = (end < 0 ? run.operands : run.operands.slice(0, end)).join(" ");
  const items = end < 0 ? readItems(run, true) : run.operands.slice(end + 1);
  const template = command.includes("{") ? command.replace(/\{[#%]\}/g, TOKEN) : `${command} {}`;
  for (const item of items.slice(0, MOST_RUNS)) run.startsShell(template.replace(/\{[\d./]*\}/g, () => item));
}
