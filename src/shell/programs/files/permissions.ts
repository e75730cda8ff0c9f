import type { Invocation, Program, ProgramTable } from "../../program.ts";
import { isCheckout } from "./listings.ts";

export const PERMISSIONS: ProgramTable = {
  // A mode such as `-x` looks like an option.
  chmod: { syntax: "raw", does: chmod },
  "chown chgrp": changesAccess("changes who owns a file", { options: { "--reference": "name" } }),
  "chattr chflags chcon": changesAccess("changes a file's protection"),
  "setfacl setfattr setcap restorecon": changesAccess("changes who may do what with a file"),
  xattr: {
    flags: { "-w -d -c": (run) => run.reaches("changes attributes that the system's checks rely on") },
    operands: "name",
  },
};

/** Records what an octal or symbolic mode grants. */
export function checksMode(run: Invocation, mode: string): void {
  let others = "";
  if (/^[+=]?[0-7]+$/.test(mode)) {
    const bits = Number.parseInt(mode.replace(/^[+=]/, ""), 8);
    if (bits & 0o6000) run.hazard("setuid");
    others = [..."rwx"].filter((_, index) => bits & (4 >> index)).join("");
  }
  for (const clause of mode.split(",")) {
    const granted = (clause.match(/[+=][rwxXstugo]*/g) ?? []).join("");
    if (granted.includes("s")) run.hazard("setuid");
    if (/^[DF]?[ug]*[ao]/.test(clause)) others += granted.toLowerCase().replace(/[ug]/, "rwx");
  }
  if ([..."rwx"].every((right) => others.includes(right))) run.hazard("world-writable");
  else if (others.includes("w")) run.reaches("lets everyone write to a file");
}

function chmod(run: Invocation): void {
  const isOption = (arg: string): boolean => /^-[RHLPcfhv]+$|^--/.test(arg);
  const words = run.args.filter((arg) => !isOption(arg));
  const recursive = run.args.some((arg) => isOption(arg) && /^-\w*R|^--rec/.test(arg));
  if (run.args.some((arg) => arg.startsWith("--ref"))) run.unknown("copies the mode of another file");
  else checksMode(run, words.shift() ?? "");
  if (recursive && words.some((path) => isCheckout(run, path)))
    run.reaches("changes every file of a checkout");
  for (const path of words) run.touches("permit", path, { recursive });
}

function changesAccess(phrase: string, rest: Program = {}): Program {
  return {
    ...rest,
    syntax: "gnu",
    does(run) {
      run.reaches(phrase);
      const paths = run.has("--reference") || run.operands.length < 2 ? run.operands : run.operands.slice(1);
      for (const path of paths) run.touches("permit", path, { recursive: run.has("-R --recursive") });
    },
  };
}
