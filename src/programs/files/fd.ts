import { LISTED } from "../../effects/markers.ts";
import type { Invocation, ProgramTable } from "../language/program.ts";
import { commandAt, startsFor } from "./find.ts";
import { printsLines, someUnder } from "./listings.ts";

export const FD: ProgramTable = {
  "fd fdfind": { syntax: "raw", options: { "--exclude": "value" }, does: fd },
};

/** The letters of the options that take no value. */
const BARE = "[HIusigFalLp01q]*";
const TAKES_VALUE = new RegExp(
  `^-${BARE}[etdESjoc]$|^--(extension|type|(max-?|min-?|exact-)depth|exclude|size|threads|owner|color|changed?-[\\w-]+|newer|older|max-(results|buffer-time)|and|ignore-(file|contain)|format|batch-size|path-separator)$`,
);
const EXECUTES = new RegExp(`^(-${BARE}[xX]|--exec(-batch)?)$`);
/** A command that is attached to its option, or another place to search. */
const NOT_FOLLOWED = new RegExp(`^(-${BARE}([xX].|C)|--exec(-batch)?=|--(base-directory|search-path))`);
const FOLLOWS_LINKS = /^(-[HIusigFalp01q]*L|--follow|--dereference)/;

function fd(run: Invocation): void {
  const execAt = run.args.findIndex((arg) => EXECUTES.test(arg));
  const own = execAt < 0 ? run.args : run.args.slice(0, execAt + 1);
  if (own.some((arg) => NOT_FOLLOWED.test(arg))) {
    run.unknown("has an option that is not followed");
  }
  const operands = own.filter(
    (arg, index) => !arg.startsWith("-") && !TAKES_VALUE.test(own[index - 1] ?? ""),
  );
  const roots = operands.length > 1 ? operands.slice(1) : ["."];
  for (const root of roots) run.touches("name", root);

  const seesIgnored = own.some((arg) => /^-[a-zA-Z]*[Iu]|^--(no-ignore|unrestricted)/.test(arg));
  const paths = roots.map((root) => (seesIgnored ? someUnder(run, root) : `${root}/${LISTED}`));
  const followsLinks = own.some((arg) => FOLLOWS_LINKS.test(arg));
  if (execAt < 0) {
    if (!followsLinks && !own.some((arg) => /^(--format|--list-details|-l)/.test(arg)))
      printsLines(run, paths);
    return;
  }
  if (followsLinks) run.unknown("acts on files behind links");
  const command = commandAt(run.args, execAt + 1);
  if (execAt + command.length + 2 < run.args.length) run.unknown("has more arguments after its command");
  const slot = /\{(\/{0,2}|\/?\.)\}/g;
  startsFor(run, command.some((word) => word.search(slot) >= 0) ? command : [...command, "{}"], paths, slot);
}
