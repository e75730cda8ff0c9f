// Programs that make and remove files.

import { posix } from "node:path";
import { entryAt } from "../../../shared/stat.ts";
import { isPlainPath, TOKEN } from "../../effects/markers.ts";
import { reaches } from "../language/entries.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { removesWithCmd } from "../windows/cmd.ts";
import { edits } from "./overwrite.ts";
import { checksMode } from "./permissions.ts";

export const CHANGES: ProgramTable = {
  "rm srm wipe": {
    switches: "-dfiIv --force",
    syntax: "gnu",
    does: (run) => deletesOperands(run, run.has("-r -R --recursive")),
  },
  "trash trash-put rmtrash del-cli rip": { does: (run) => deletesOperands(run, true) },
  "trash-empty trash-rm": reaches("empties the trash"),
  unlink: { syntax: "gnu", operands: "delete" },
  rmdir: {
    switches: "-pv --parents --ignore-fail-on-non-empty",
    syntax: "gnu",
    does(run) {
      if (run.operands.some((operand) => /^\/s$/i.test(operand))) removesWithCmd(run);
      // It only removes empty directories, so nothing is lost.
      else for (const path of run.operands) edits(run, path);
    },
  },
  shred: {
    syntax: "gnu",
    options: { "-n --iterations -s --size": "value", "--random-source": "use" },
    operands: "delete",
  },
  truncate: {
    syntax: "gnu",
    options: { "-s --size": "value", "-r --reference": "name" },
    operands: "delete",
  },
  mkdir: { switches: "-pv --parents", syntax: "gnu", options: { "-m --mode": checksMode }, operands: mkdir },
  touch: {
    switches: "-achm",
    syntax: "gnu",
    options: { "-d --date -t": "value", "-r --reference": "name" },
    operands: edits,
  },
  mkfifo: { syntax: "gnu", options: { "-m --mode": checksMode }, operands: edits },
  fallocate: {
    syntax: "gnu",
    options: { "-l --length -o --offset": "value" },
    flags: {
      "-p --punch-hole -z --zero-range -c --collapse-range": (run) => deletesOperands(run, false),
    },
    operands: edits,
  },
  mktemp: {
    switches: "-qu",
    syntax: "gnu",
    options: { "-p --suffix": "value" },
    attached: { "--tmpdir": "value" },
    does: mktemp,
  },
  "tee sponge": { switches: "-ai", syntax: "gnu", does: tee },
  "dd dcfldd dc3dd": { syntax: "raw", operands: ddOperand },
  split: {
    switches: "-d",
    syntax: "gnu",
    options: {
      "-a --suffix-length -b --bytes -C --line-bytes -l --lines -n --number -t --separator -p": "value",
      "--filter": "shell",
    },
    operands: ["read", "value"],
    does: (run) => run.touches("write", `${run.operands[1] ?? "x"}${TOKEN}`),
  },
  csplit: {
    syntax: "gnu",
    options: { "-f --prefix -b --suffix-format -n --digits": "value" },
    operands: ["read", "text"],
    does: (run) => run.touches("write", `${run.value("-f --prefix") ?? "xx"}${TOKEN}`),
  },
  "rename prename mmv": { operands: "mention", does: (run) => run.unknown("computes the new names") },
};

function deletesOperands(run: Invocation, recursive: boolean): void {
  const isPrecaution = run.name === "rm" && run.has("-f --force") && !recursive && run.seesFilesAsTheyAre;
  for (const path of run.operands)
    run.touches("delete", path, { recursive, isAbsent: isPrecaution && isAbsent(run, path) });
}

/** Where its directory is missing too, the gate may be wrong about where the command runs. */
function isAbsent(run: Invocation, path: string): boolean {
  const absolute = run.resolve(path);
  return (
    isPlainPath(path) &&
    !entryAt(absolute) &&
    run.workspace.kindOf(posix.dirname(absolute)) === "directory" &&
    run.inProject(path) &&
    run.workspace.repository(run.cwd) !== undefined
  );
}

function mkdir(run: Invocation, path: string): void {
  const kindOf = (entry: string): string | undefined => run.workspace.kindOf(run.resolve(entry));
  const above = kindOf(posix.dirname(path));
  const hasParent = above === "directory" || (above === undefined && run.has("-p --parents"));
  run.touches("write", path, { directory: hasParent && kindOf(path) !== "file" });
}

function mktemp(run: Invocation): void {
  const template = run.operands[0];
  const name = template === undefined ? `tmp.${TOKEN}` : `${template.replace(/XXX[^/]{0,255}$/, "")}${TOKEN}`;
  const inTemp = template === undefined || run.has("-t --tmpdir");
  const directory = run.value("-p --tmpdir") || (inTemp ? run.workspace.temp : undefined);
  const path = directory === undefined ? name : `${directory}/${name}`;
  run.touches("write", path, { directory: run.has("-d --directory") });
  run.prints(`${path}\n`);
}

function tee(run: Invocation): void {
  const keeps = run.has("-a --append") || undefined;
  const content = keeps ? undefined : run.stdin;
  const details = { content, keeps, blanks: content?.trim() === "", waitsForInput: run.name === "sponge" };
  for (const path of run.operands) run.touches("write", path, details);
  if (run.stdin !== undefined) run.prints(run.stdin);
}

function ddOperand(run: Invocation, operand: string): void {
  const [key = "", value = ""] = operand.split(/=(.*)/s);
  const path = value.replace(/^~(?=\/)/, run.workspace.home);
  if (key === "if") run.touches("read", path);
  if (!/^(h?of|h?wipe|\w*log)$/.test(key)) return;
  const blanks = run.args.some((arg) => /^(if=\/dev\/|count=0$|h?wipe=)/.test(arg));
  run.touches("write", path, { blanks });
}
