// The cmdlets that the floor knows. Names are in lower case. None is understood well enough to be contained.
import type { Access } from "../../effects/effects.ts";
import { FETCHED, UNKNOWN } from "../../effects/markers.ts";
import { raising } from "../language/entries.ts";
import type { Invocation, Program, ProgramTable } from "../language/program.ts";
import { removesWithCmd } from "./cmd.ts";
import { fromWindows } from "./paths.ts";

const TAKES_OTHER_VALUE = /^-(filter|include|exclude|erroraction|ea|encoding|value|itemtype)$/i;

function cmdlet(does: (run: Invocation) => void = () => {}): Program {
  return {
    syntax: "raw",
    does(run) {
      run.unknown("is a PowerShell command");
      does(run);
    },
  };
}

export const POWERSHELL: ProgramTable = {
  "remove-item ri rd del erase": cmdlet(removeItem),
  "get-content gc": cmdlet((run) => touches(run, "read", paths(run))),
  "set-content add-content clear-content out-file new-item": cmdlet((run) =>
    touches(run, "write", paths(run).slice(0, 1)),
  ),
  "copy-item move-item": cmdlet((run) => {
    touches(run, /^move/i.test(run.name) ? "move" : "read", paths(run).slice(0, 1));
    touches(run, "write", paths(run).slice(1));
  }),
  "invoke-webrequest iwr invoke-restmethod irm": cmdlet((run) => {
    const sent = run.args.filter((_, index) => /^-infile$/i.test(run.args[index - 1] ?? ""));
    for (const path of sent) run.touches("read", fromWindows(run, path));
    run.prints(FETCHED);
  }),
  "invoke-expression iex": cmdlet((run) => run.runsCode(run.args.join(" ") || (run.stdin ?? UNKNOWN))),
  "set-executionpolicy": cmdlet(raising("execution-policy")),
  "format-volume clear-disk initialize-disk remove-partition": cmdlet(raising("wipes-filesystem")),
  "start-process saps": cmdlet((run) => {
    if (run.args.some((arg) => /^(-verb:)?runas$/i.test(arg))) run.raise("gains-privileges");
  }),
};

/** Every other `Verb-Noun` with one of PowerShell's verbs. */
export function findCmdlet(name: string): Program | undefined {
  return CMDLET_NAME.test(name) ? OTHER_CMDLET : undefined;
}

const OTHER_CMDLET = cmdlet();
const CMDLET_NAME =
  /^(add|clear|copy|disable|enable|export|get|import|install|invoke|move|new|out|register|remove|rename|reset|restart|send|set|start|stop|uninstall|unregister|update)-[a-z]+$/;

function removeItem(run: Invocation): void {
  if (!run.args.some((arg) => arg.startsWith("-")) && /^(rd|del|erase)$/i.test(run.name)) {
    removesWithCmd(run);
    return;
  }
  if (run.args.some((arg) => /^-whatif$/i.test(arg))) return;
  // A parameter may be cut short, down to `-r`.
  const recursive = run.args.some((arg) => /^-r(f|e[curse]*)?(:\$?true)?$/i.test(arg));
  const named = paths(run);
  for (const path of named.length > 0 ? named : [UNKNOWN]) run.touches("delete", path, { recursive });
}

function paths(run: Invocation): string[] {
  return run.args
    .filter((arg, index) => !arg.startsWith("-") && !TAKES_OTHER_VALUE.test(run.args[index - 1] ?? ""))
    .flatMap((list) => list.split(","))
    .map((path) => fromWindows(run, path));
}

function touches(run: Invocation, access: Access, all: readonly string[]): void {
  for (const path of all) run.touches(access, path, { recursive: access === "move" });
}
