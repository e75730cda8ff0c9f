#!/usr/bin/env -S bun --no-env-file --no-install --config=/dev/null
// The switches above keep the .env and bunfig.toml of whatever project this runs in out of it.
import { messageOf } from "../../shared/errors.ts";
import { findAgentDir } from "../omp/locations.ts";
import { escapeForTerminal } from "../ui/escape.ts";
import { audit } from "./audit.ts";
import { check } from "./check.ts";
import { doctor } from "./doctor.ts";
import { suggest } from "./suggest.ts";
import { undoCommand } from "./undo.ts";

const USAGE = `Usage:
  omp-verdict check [--cwd DIR] [--policy FILE] [--json] 'COMMAND'
                               What the gate would make of a command
  omp-verdict check --jsonl    The same for calls on standard input
                               --policy adds rules, as --auto-mode-policy does
  omp-verdict undo             Recent calls that changed files
  omp-verdict undo PATH|ID     Put back a file, or all that a call changed
  omp-verdict suggest          The grants that would have saved the most here
  omp-verdict audit            A summary of the audit logs
  omp-verdict doctor           Problems with the set-up, and their fixes

A command that is checked is never run, and no hosted model is called.`;

async function main([name, ...args]: readonly string[]): Promise<number> {
  if (name === "help" || [name, args[0]].some((word) => word === "--help" || word === "-h")) {
    console.log(USAGE);
    return 0;
  }
  if (name === "check") return check(args, findAgentDir());
  if (name === "undo") return undoCommand(args, findAgentDir());
  if (name !== "audit" && name !== "doctor" && name !== "suggest")
    throw new Error(
      name ? `there is no command "${name}"` : "name a command: check, undo, suggest, audit or doctor",
    );
  if (args.length > 0) throw new Error(`${name} takes no arguments`);
  return { audit, doctor, suggest }[name](findAgentDir());
}

process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`omp-verdict: ${escapeForTerminal(messageOf(error))}\nRun omp-verdict --help for usage.`);
  return 2;
});
