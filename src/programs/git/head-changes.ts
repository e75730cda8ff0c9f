// What a command changes about where a later push goes.
import { isLiteral } from "../../effects/markers.ts";
import { findProgram } from "../index.ts";
import { ArgumentView } from "../language/argument-view.ts";
import { readArguments } from "../language/arguments.ts";
import { steersPushes } from "./pushes.ts";

export type HeadChange =
  /** It checks out this branch, unless the name is a file's, or git's options lead to another repository. */
  | { readonly to: string; readonly mayBePath: boolean; readonly isElsewhere: boolean }
  /** It may check out any branch. */
  | "any-branch"
  /** It may change the settings that say where a push goes. */
  | "settings"
  /** It may point a remote elsewhere. */
  | "address"
  /** It may make a branch, or give one another upstream. */
  | "upstream";

const CREATES = "-b -B -c -C --create --force-create --orphan";
const BRANCH_NAME = /^\w[\w./+-]*$/;

export function headChangeOf([program = "", ...args]: readonly string[]): HeadChange | undefined {
  if (/^(gh|glab)$/.test(program))
    return args.some((word) => /^(checkout|co|develop|merge)$/.test(word)) ? "any-branch" : undefined;
  const git = program === "git" ? findProgram(program) : undefined;
  if (!git) return undefined;
  const parsed = readArguments(program, args, git);
  const run = new ArgumentView(parsed);
  const { operands, dashesAt } = run;
  switch (run.name.split(" ")[1]) {
    case "checkout":
    case "switch": {
      const isCheckout = run.name === "git checkout";
      // Before the verb, -c and -C are git's own options.
      const created = parsed.options.findLast(
        ({ name, word }) => CREATES.split(" ").includes(name) && parsed.args.includes(word),
      )?.value;
      const takesFiles = isCheckout && operands.length > Math.min(dashesAt ?? 1, 1);
      const to = created ?? operands[0] ?? "";
      if (created === undefined && takesFiles) return undefined;
      const isElsewhere = args[0] !== run.name.split(" ")[1];
      if (!BRANCH_NAME.test(to) || (created === undefined && run.has("-t --track"))) return "any-branch";
      return { to, mayBePath: isCheckout && created === undefined, isElsewhere };
    }
    case "branch":
      if (run.has("-m -M --move")) return "any-branch";
      return operands.length > 0 || run.has("-u --set-upstream-to") ? "upstream" : undefined;
    case "rebase":
      return operands.length > 1 || run.has("--continue --abort --skip --root") ? "any-branch" : undefined;
    case "symbolic-ref":
      return operands.length > 1 ? "any-branch" : undefined;
    case "stash":
    case "bisect":
      return args.includes("branch") || args.includes("reset") ? "any-branch" : undefined;
    case "config":
      return operands.length > 1 && operands.some((word) => steersPushes(word) || !isLiteral(word))
        ? "settings"
        : undefined;
    case "remote":
      if (args.some((word) => /^(--mirror|rename$)/.test(word))) return "settings";
      return args.includes("add") || args.includes("set-url") ? "address" : undefined;
    case undefined:
      // An alias can do anything.
      return operands.length > 0 ? "any-branch" : undefined;
    default:
      return undefined;
  }
}
