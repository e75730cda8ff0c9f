// Wrappers that turn their input into arguments.
import { isLiteral, obscure, TOKEN, UNKNOWN } from "../effects/markers.ts";
import { fillsIn } from "./files/listings.ts";
import type { Invocation, ProgramTable } from "./language/program.ts";

export const BATCHERS: ProgramTable = {
  xargs: {
    switches: "-0rtx --null --no-run-if-empty",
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
};

function xargs(run: Invocation): void {
  const command = run.operands.length > 0 ? run.operands : ["echo"];
  const slot = run.value("-I -J -i --replace") || (run.has("-i --replace") ? "{}" : undefined);
  const items = readItems(run, slot !== undefined);
  const size = slot === undefined ? Number(run.value("-n --max-args")) || items.length : 1;
  const batches: string[][] = [];
  for (let start = 0; start < items.length; start += size) batches.push(items.slice(start, start + size));
  if (batches.length === 0) batches.push([]);

  for (const batch of batches) {
    const filled = slot === undefined ? [...command, ...batch] : fillsIn(run, command, slot, batch[0] ?? "");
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

/** Its options and placeholders are too many to follow, but what it plainly runs is still checked. */
function parallel(run: Invocation): void {
  run.unknown("builds its commands at run time");
  const end = run.operands.findIndex((word) => word.startsWith(":::"));
  const command = (end < 0 ? run.operands : run.operands.slice(0, end)).join(" ");
  const items = end < 0 ? readItems(run, true) : run.operands.slice(end + 1);
  const template = command.includes("{") ? command.replace(/\{[#%]\}/g, TOKEN) : `${command} {}`;
  for (const item of items) run.startsShell(template.replace(/\{[\d./]*\}/g, () => item));
}
