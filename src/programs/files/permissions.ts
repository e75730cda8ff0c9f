import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { isCheckout } from "./listings.ts";

const CHANGES_RIGHTS = "changes who may do what with a file";

export const PERMISSIONS: ProgramTable = {
  // A mode such as `-x` looks like an option.
  chmod: { syntax: "raw", does: chmod },
  "chown chgrp": changesAccess("changes who owns a file", { options: { "--reference": "name" } }),
  "chattr chflags chcon": changesAccess("changes a file's protection"),
  "setfattr restorecon": changesAccess(CHANGES_RIGHTS),
  setfacl: changesAccess(CHANGES_RIGHTS, {
    options: {
      "-m --modify --set": (run, list) => /\bo(ther)?::?(rwx|7)/i.test(list) && run.raise("world-writable"),
    },
  }),
  // A capability lets whoever runs the file do part of what root may.
  setcap: changesAccess(CHANGES_RIGHTS, {
    operands: (run, operand) => /^(cap_|all\b|=)/i.test(operand) && run.raise("gains-privileges"),
  }),
  xattr: { switches: "-lprsvx", operands: "name" },
};

/** Records what an octal or symbolic mode grants. */
export function checksMode(run: Invocation, mode: string): void {
  let others = "";
  // rsync puts `D` or `F` before a clause that is only for directories or files.
  for (const clause of mode.split(",").map((written) => written.replace(/^[DF]/, ""))) {
    const bits = /^[+=]?[0-7]+$/.test(clause) ? Number.parseInt(clause.replace(/^[+=]/, ""), 8) : 0;
    if (bits & 0o6000) run.raise("setuid");
    others += [..."rwx"].filter((_, index) => bits & (4 >> index)).join("");
    const granted = (clause.match(/[+=][rwxXstugo]*/g) ?? []).join("");
    if (granted.includes("s")) run.raise("setuid");
    if (/^[ug]*[ao]/.test(clause)) others += granted.toLowerCase().replace(/[ug]/, "rwx");
  }
  if ([..."rwx"].every((right) => others.includes(right))) run.raise("world-writable");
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
  for (const path of words) run.touches("change-mode", path, { recursive });
}

function changesAccess(phrase: string, rest: Program = {}): Program {
  return {
    ...rest,
    syntax: "gnu",
    does(run) {
      run.reaches(phrase);
      const paths = run.has("--reference") || run.operands.length < 2 ? run.operands : run.operands.slice(1);
      const recursive = run.has("-R --recursive");
      for (const path of paths) run.touches("change-mode", path, { recursive });
    },
  };
}
